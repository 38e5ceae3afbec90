import { FileKey, KeyRound } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { MIN_PASSPHRASE_LENGTH } from '#shared/signing.ts';
import { call, refreshAll } from '../../app/engine.ts';
import { useSession } from '../../app/session.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { toast } from '../../app/toasts.ts';
import { LongField, TextField, useFields } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Notice } from '../../ui/Notice.tsx';

interface KnownKey {
  signer: string;
  publicKey: string;
  fingerprint: string;
}

const NAME_HELP = "For a creation record, exactly its operator's name.";

function done(message: string): Promise<void> {
  toast(message);
  return refreshAll();
}

function CreateKeyDialog({ offered }: { offered: string }): ReactElement {
  const [{ signer, passphrase, again }, field] = useFields({
    signer: offered,
    passphrase: '',
    again: '',
  });
  const submit = async (): Promise<void> => {
    if (passphrase !== again) throw new Error('The two passphrases differ.');
    await call('createKey', { signer, passphrase });
    await done(`Created a key for ${signer}`);
  };
  return (
    <FormDialog
      title="Create a key"
      description="An Ed25519 key in OpenSSH's format. It stays on this computer, outside every workspace."
      action="Create"
      onSubmit={submit}
    >
      <TextField label="Signs as" required help={NAME_HELP} {...field('signer')} />
      <TextField
        label="New passphrase"
        type="password"
        required
        // The offered name would start out selected, and a passphrase typed at once would replace it.
        autoFocus={offered !== ''}
        minLength={MIN_PASSPHRASE_LENGTH}
        help={`At least ${MIN_PASSPHRASE_LENGTH} characters. A forgotten one cannot be recovered.`}
        {...field('passphrase')}
      />
      <TextField label="The same again" type="password" required {...field('again')} />
    </FormDialog>
  );
}

function AddKeyDialog({ offered }: { offered: string }): ReactElement {
  const [signer, setSigner] = useState(offered);
  const submit = async (): Promise<boolean> => {
    const [token] = await call('choose', { what: 'private-key' });
    if (!token) return false;
    await call('addKey', { signer, path: token });
    await done(`Added a key for ${signer}`);
    return true;
  };
  return (
    <FormDialog
      title="Use an existing key"
      description="An OpenSSH Ed25519 key, such as id_ed25519. Its file stays where it is."
      action="Choose the key…"
      onSubmit={submit}
    >
      <TextField label="Signs as" required help={NAME_HELP} value={signer} onChange={setSigner} />
    </FormDialog>
  );
}

interface NewKeyButtonsProps {
  signer?: string;
  small?: boolean;
}

export function NewKeyButtons({ signer, small }: NewKeyButtonsProps): ReactElement {
  const reviewer = useSession((session) => session.reviewer);
  const offered = signer || reviewer || '';
  return (
    <>
      <DialogButton small={small} icon={KeyRound} dialog={<CreateKeyDialog offered={offered} />}>
        Create a key…
      </DialogButton>
      <DialogButton small={small} icon={FileKey} dialog={<AddKeyDialog offered={offered} />}>
        Use an existing key…
      </DialogButton>
    </>
  );
}

function PublicKeyField(field: { value: string; onChange(value: string): void }): ReactElement {
  return (
    <LongField
      label="Public key"
      className="mono"
      required
      placeholder="ssh-ed25519 AAAA…"
      help="The one line of a .pub file."
      {...field}
    />
  );
}

/** `offered` is a key that came with a signature, and so vouches only for itself. */
export function TrustDialog({ offered }: { offered?: KnownKey }): ReactElement {
  const [request, field] = useFields({
    signer: offered?.signer ?? '',
    publicKey: offered?.publicKey ?? '',
  });
  const submit = (): Promise<void> =>
    call('trustSigner', request).then(() => done(`${request.signer} is trusted with that key`));
  return (
    <FormDialog
      title="Trust a signer"
      description="What this key signs under this name will read as trusted."
      action="Trust"
      onSubmit={submit}
    >
      {offered ? (
        <Notice tone="warning">
          <p>
            Anybody can make a key under any name. First ask <strong>{offered.signer}</strong>, by
            another way, whether theirs is:
          </p>
          <code>{offered.fingerprint}</code>
        </Notice>
      ) : (
        <>
          <TextField label="Name" required help={NAME_HELP} {...field('signer')} />
          <PublicKeyField {...field('publicKey')} />
        </>
      )}
    </FormDialog>
  );
}

export function RevokeDialog({ known }: { known?: KnownKey }): ReactElement {
  const [publicKey, setPublicKey] = useState(known?.publicKey ?? '');
  const submit = (): Promise<void> =>
    call('revokeKey', { publicKey }).then(() => done('The key is revoked'));
  return (
    <FormDialog
      title={known ? `Revoke this key of ${known.signer}?` : 'Revoke a key'}
      description="For a key that may be stolen. Every signature that it made, at any time, becomes void."
      action="Revoke"
      onSubmit={submit}
    >
      {known ? (
        <code>{known.fingerprint}</code>
      ) : (
        <PublicKeyField value={publicKey} onChange={setPublicKey} />
      )}
    </FormDialog>
  );
}
