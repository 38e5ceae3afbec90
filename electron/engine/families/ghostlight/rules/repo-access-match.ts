import type { Rule } from '../../../validation/rule.ts';
import { type Packet, SEARCH_MODE } from '../format.ts';

const pointer = '/isolation_requirements/no_repo_access';

export const repoAccessMatch: Rule<Packet> = {
  id: 'repo-access-match',
  summary: '`no_repo_access` is false in search mode, and true otherwise.',
  reads: ['/lore_access/mode', pointer],
  check({ record, report }) {
    const searches = record.lore_access.mode === SEARCH_MODE;
    if (record.isolation_requirements.no_repo_access !== searches) return;
    const message = searches
      ? 'The responder is to search the lore repository, so no_repo_access must be false.'
      : 'Only a responder that searches the lore may reach the repository, so no_repo_access must be true.';
    report({ pointer, message });
  },
};
