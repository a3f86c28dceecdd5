/** The files that `play init` writes. The project changes nothing outside its own folder. */
export const STARTER: Readonly<Record<string, string>> = {
  'ansible.cfg': `[defaults]
inventory = inventory/hosts.yml
`,
  'inventory/hosts.yml': `web:
  hosts:
    demo:
      ansible_connection: local
    # A real host needs only sshd and sh:
    # web1:
    #   ansible_host: 192.0.2.10
    #   ansible_user: deploy
`,
  'inventory/group_vars/web.yml': `site_folder: "{{ playbook_dir }}/out/{{ inventory_hostname }}"
greeting: Hello
`,
  'site.yml': `- name: Publish a page
  hosts: web
  tasks:
    - name: Make the site's folder
      file:
        path: "{{ site_folder }}"
        state: directory
        mode: "0755"

    - name: Write the page
      template:
        src: index.html.j2
        dest: "{{ site_folder }}/index.html"
        mode: "0644"
      notify: Announce the page

  handlers:
    - name: Announce the page
      debug:
        msg: "{{ site_folder }}/index.html is new"
`,
  'templates/index.html.j2': `<h1>{{ greeting | escape }} from {{ inventory_hostname }}</h1>
<p>It runs {{ ansible_facts.distribution }}.</p>
`,
};
