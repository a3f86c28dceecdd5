/** What `ansible.cfg` and `ANSIBLE_*` decide. */
export interface Settings {
  readonly configFile: string | undefined;
}
