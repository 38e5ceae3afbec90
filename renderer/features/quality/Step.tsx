import './quality.css';
import type { ReactElement, ReactNode } from 'react';
import { Section } from '../../ui/Section.tsx';

interface StepProps {
  title: string;
  help: string;
  children: ReactNode;
}

export function Step({ children, ...heading }: StepProps): ReactElement {
  return (
    <Section {...heading}>
      <div className="card stack quality-step">{children}</div>
    </Section>
  );
}

/** Says where a step stands, with the buttons that take it further at the end of the line. */
export function StepLine({ text, children }: { text: string; children?: ReactNode }): ReactElement {
  return (
    <div className="row wrapping">
      <span className="list-main">{text}</span>
      {children}
    </div>
  );
}
