about: "git with a local origin: branches, tags, commits, depth, local changes, archives and failures."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway]
needs: [git, svn]
before: |
  export GIT_{AUTHOR,COMMITTER}_{NAME=Lab,EMAIL=lab@example.org,DATE=2020-01-01T00:00:00Z} GIT_CONFIG_GLOBAL=/dev/null
  (git init -q -b main /srv/origin; cd /srv/origin
  for n in 1 2 3; do echo $n >f; git add f; git commit -qm $n; done
  git tag -am v1 v1 HEAD~2; git branch side HEAD~1)
  export GIT_ALLOW_PROTOCOL=file
  (git init -q -b main /srv/outer; cd /srv/outer; git submodule -q add /srv/origin inner; git commit -qm outer)
  svnadmin create /srv/svn; for n in a b; do svn -q mkdir -m $n file:///srv/svn/$n; done
after: |
  for d in a b c; do git -C /tmp/$d status -sb; git -C /tmp/$d log --format=%s; stat -c %a /tmp/$d/f; done >state.log
  { tar -tf /tmp/e.tar; cat /tmp/e/.git /tmp/i/inner/f; ls /tmp/s /tmp/t; } >>state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {git: {repo: /srv/origin, dest: /tmp/a}, check_mode: true, register: r01_check}
      - {git: {repo: /srv/origin, dest: /tmp/a}, register: r02_clone}
      - {git: {repo: /srv/origin, dest: /tmp/a}, register: r03_again}
      - {git: {repo: /srv/origin, dest: /tmp/a, version: v1}, register: r04_tag}
      - {git: {repo: /srv/origin, dest: /tmp/a, version: v1}, check_mode: true, register: r05_tag_check}
      - {git: {repo: /srv/origin, dest: /tmp/a, version: side}, register: r06_branch}
      - {command: git -C /srv/origin branch -f side main}
      - {git: {repo: /srv/origin, dest: /tmp/a, version: side}, check_mode: true, register: r07_moved_check}
      - {git: {repo: /srv/origin, dest: /tmp/a, version: side, update: false}, register: r08_no_update}
      - {git: {repo: /srv/origin, dest: /tmp/a, version: side}, register: r09_moved}
      - {shell: echo edit >/tmp/a/f}
      - {git: {repo: /srv/origin, dest: /tmp/a}, register: r10_modified}
      - {git: {repo: /srv/origin, dest: /tmp/a, force: true}, register: r11_forced}
      - {git: {repo: "file:///srv/origin", dest: /tmp/a}, register: r12_new_url}
      - {git: {repo: /srv/origin, dest: /tmp/b, version: "{{ r04_tag.after }}", remote: up, umask: "077"}, register: r13_commit}
      - {git: {repo: "file:///srv/origin", dest: /tmp/c, version: v1, depth: 1}, register: r14_shallow}
      - {git: {repo: "file:///srv/origin", dest: /tmp/c, version: side, depth: 1}, register: r15_shallow_branch}
      - {git: {repo: /srv/origin, dest: /tmp/d, bare: true}, register: r16_bare}
      - {git: {repo: /srv/origin, dest: /tmp/d, bare: true}, register: r17_bare_again}
      - {git: {repo: /srv/origin, clone: false, update: false}, register: r18_ask_only}
      - {git: {repo: /srv/origin, dest: /tmp/e, archive: /tmp/e.tar, archive_prefix: p/, separate_git_dir: /tmp/e.git}, register: r19_archive}
      - {git: {repo: /srv/origin, dest: /tmp/e, archive: /tmp/e.tar, archive_prefix: p/}, register: r20_archive_again}
      - {git: {repo: /srv/origin, dest: /tmp/f, version: nope}, register: r21_no_version}
      - {git: {repo: /srv/nope, dest: /tmp/g}, register: no_repo}
      - {debug: {msg: "{{ [no_repo.rc, no_repo.msg] }}"}, register: r22_no_repo}
      - {git: {repo: /srv/origin}, register: r23_no_dest}
      - {git: {repo: /srv/origin, dest: /tmp/h, verify_commit: true}, register: r24_unsigned}
      - {git: {repo: /srv/outer, dest: /tmp/i}, register: r25_nested}
      - {git: {repo: /srv/outer, dest: /tmp/i}, register: r26_nested_again}
      - {subversion: {repo: "file:///srv/svn", dest: /tmp/s, revision: "1"}, register: r27_svn}
      - {subversion: {repo: "file:///srv/svn", dest: /tmp/s}, check_mode: true, register: r28_svn_check}
      - {subversion: {repo: "file:///srv/svn", dest: /tmp/s}, register: r29_svn_update}
      - {subversion: {repo: "file:///srv/svn", dest: /tmp/s}, register: r30_svn_again}
      - {subversion: {repo: "file:///srv/svn", dest: /tmp/t, export: true}, register: r31_svn_export}
      - {subversion: {repo: "file:///srv/svn", dest: /tmp/a}, register: r32_svn_occupied}
      - {subversion: {repo: "file:///srv/svn", checkout: false, update: false}, register: r33_svn_ask_only}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [stdout, stderr]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
expect:
  exit: 0
  recap:
    h1: ok=37 changed=21 ignored=6
  files:
    results.log: |
      r01_check {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": null, "changed": true, "failed": false} 
      r02_clone {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": null, "changed": true, "failed": false} 
      r03_again {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "changed": false, "failed": false, "remote_url_changed": false} 
      r04_tag {"after": "dd5514fd43fe5798bc0e3fd0a5f3c5bbde3d135f", "before": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "changed": true, "failed": false, "remote_url_changed": false} 
      r05_tag_check {"after": "dd5514fd43fe5798bc0e3fd0a5f3c5bbde3d135f", "before": "dd5514fd43fe5798bc0e3fd0a5f3c5bbde3d135f", "changed": false, "failed": false, "remote_url_changed": false} 
      r06_branch {"after": "fad1d777bf5db4fc3efc868bb86ceb615eaa3069", "before": "dd5514fd43fe5798bc0e3fd0a5f3c5bbde3d135f", "changed": true, "failed": false, "remote_url_changed": false} 
      r07_moved_check {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": "fad1d777bf5db4fc3efc868bb86ceb615eaa3069", "changed": true, "failed": false, "remote_url_changed": false} 
      r08_no_update {"after": "fad1d777bf5db4fc3efc868bb86ceb615eaa3069", "before": "fad1d777bf5db4fc3efc868bb86ceb615eaa3069", "changed": false, "failed": false} 
      r09_moved {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": "fad1d777bf5db4fc3efc868bb86ceb615eaa3069", "changed": true, "failed": false, "remote_url_changed": false} 
      r10_modified {"before": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "changed": false, "failed": true, "msg": "Local modifications exist in the destination: /tmp/a (force=no)."} 
      r11_forced {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "changed": true, "failed": false, "msg": "Local modifications exist in the destination: /tmp/a", "remote_url_changed": false} 
      r12_new_url {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "changed": false, "failed": false, "remote_url_changed": false} 
      r13_commit {"after": "dd5514fd43fe5798bc0e3fd0a5f3c5bbde3d135f", "before": null, "changed": true, "failed": false} 
      r14_shallow {"after": "dd5514fd43fe5798bc0e3fd0a5f3c5bbde3d135f", "before": null, "changed": true, "failed": false} 
      r15_shallow_branch {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": "dd5514fd43fe5798bc0e3fd0a5f3c5bbde3d135f", "changed": true, "failed": false, "remote_url_changed": false} 
      r16_bare {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": null, "changed": true, "failed": false} 
      r17_bare_again {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "changed": false, "failed": false, "remote_url_changed": false} 
      r18_ask_only {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": null, "changed": true, "failed": false} 
      r19_archive {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": null, "changed": true, "failed": false} 
      r20_archive_again {"after": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "before": "e22b599ee96b4d372d23102dbcae7f337e82a6f5", "changed": false, "failed": false, "remote_url_changed": false} 
      r21_no_version {"changed": false, "cmd": "/usr/bin/git checkout --force nope", "failed": true, "msg": "Failed to checkout nope", "rc": 1} stdout stderr
      r22_no_repo {"changed": false, "failed": false, "msg": [128, "fatal: '/srv/nope' does not appear to be a git repository\nfatal: Could not read from remote repository.\n\nPlease make sure you have the correct access rights\nand the repository exists."]} 
      r23_no_dest {"changed": false, "failed": true, "msg": "the destination directory must be specified unless clone=no"} 
      r24_unsigned {"changed": false, "failed": true, "msg": "Failed to verify GPG signature of commit/tag \"HEAD\"", "rc": 1} stdout stderr
      r25_nested {"after": "1d0f0af72ebd4eaa757e7af993a58686bfdd4248", "before": null, "changed": true, "failed": false, "submodules_changed": true} 
      r26_nested_again {"after": "1d0f0af72ebd4eaa757e7af993a58686bfdd4248", "before": "1d0f0af72ebd4eaa757e7af993a58686bfdd4248", "changed": false, "failed": false, "remote_url_changed": false} 
      r27_svn {"after": ["Revision: 1", "URL: file:///srv/svn"], "before": null, "changed": true, "failed": false} 
      r28_svn_check {"after": "Revision: 2", "before": "Revision: 1", "changed": true, "failed": false} 
      r29_svn_update {"after": ["Revision: 2", "URL: file:///srv/svn"], "before": ["Revision: 1", "URL: file:///srv/svn"], "changed": true, "failed": false} 
      r30_svn_again {"after": ["Revision: 2", "URL: file:///srv/svn"], "before": ["Revision: 2", "URL: file:///srv/svn"], "changed": false, "failed": false} 
      r31_svn_export {"changed": true, "failed": false} 
      r32_svn_occupied {"changed": false, "failed": true, "msg": "ERROR: /tmp/a folder already exists, but its not a subversion repository."} 
      r33_svn_ask_only {"after": "Revision: 2", "changed": false, "failed": false} 
    state.log: |
      ## side...origin/side
      3
      2
      1
      644
      ## HEAD (no branch)
      1
      600
      ## side
      3
      644
      p/
      p/f
      gitdir: /tmp/e.git
      3
      /tmp/s:
      a
      b

      /tmp/t:
      a
      b
