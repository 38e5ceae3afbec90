import { Component, type ReactNode } from 'react';
import { Failed } from './States.tsx';

interface Props {
  /** A new value gives the children another try. */
  resetKey: unknown;
  children: ReactNode;
}

/** Keeps one screen's failure from blanking the whole window. */
export class ErrorBoundary extends Component<Props, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override componentDidUpdate({ resetKey }: Props): void {
    if (this.state.error && resetKey !== this.props.resetKey) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    return this.state.error ? <Failed error={this.state.error} /> : this.props.children;
  }
}
