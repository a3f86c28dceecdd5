about: "Includes, imports, inheritance and extension tags in template files."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
env: {"ANSIBLE_JINJA2_EXTENSIONS": "jinja2.ext.do,jinja2.ext.loopcontrols"}
files:
  templates/base.j2: |
    head {{ top | default("none") }}
    {% block a %}A{{ x }}{% endblock %}
    {% for n in [1, 2] %}{% block b scoped %}{{ n }}{% endblock %}{% block c %}{{ n | default("-") }}{% endblock c %}{% endfor %}
    {{ self.a() }}
  templates/middle.j2: |
    {% extends "base.j2" %}
    {% block a %}M({{ super() }}){% endblock %}
  templates/child.j2: |
    before
    {% extends "middle.j2" %}
    {% set top = "t" %}
    after
    {% block a %}C({{ super() }}){{ top }}{% endblock %}
    {% block b %}[{{ n }}]{% endblock %}
  templates/macros.j2: |
    {% set shared = 5 %}
    {% macro show(a, b=shared) %}
    {{ a }}{{ b }}{{ x | default("?") }}
    {% endmacro %}
  templates/part.j2: "{% set inner = 1 %}{{ n | default(\"-\") }}{{ seen.append(1) }}\n"
  templates/uses.j2: |
    {% import "macros.j2" as m %}
    {% from "macros.j2" import show as s, shared with context %}
    {{ m.show(1) }}{{ s(2, b=3) }}{{ m.shared }}{{ shared }}
    {% for n in [1, 2] %}
    {% include ["nope.j2", "part.j2"] %}
    {% endfor %}
    {% include "nope.j2" ignore missing %}
    {{ inner is defined }} {{ seen }} {{ ansible_managed }}
  templates/control.j2: |
    {% set l = [] %}
    {% for n in range(9) %}
    {% if n is odd %}{% continue %}{% elif n > 4 %}{% break %}{% endif %}
    {% do l.append(n) %}
    {% endfor %}
    l={{ l }}
  templates/crlf.j2: "a {{ \"b\\nc\" }}\r\n{% if true %}\r\nd\r\n{% endif %}\r\n"
  templates/header.j2: |
    #jinja2:variable_start_string:'<%', variable_end_string:'%>', lstrip_blocks: True, newline_sequence:'\r\n'
      {% if true %}
    <% x %> {{ x }}
      {% endif %}
  templates/self.j2: "{% include \"self.j2\" %}\n"
  templates/up.j2: "{% include \"../templates/part.j2\" %}\n"
  site.yml: |
    - hosts: h1
      gather_facts: false
      ignore_errors: true
      vars:
        x: 1
        seen: []
      tasks:
      - template: {src: "{{ item }}.j2", dest: "{{ item }}.out"}
        loop: [child, uses, control, crlf, header]
      - template: {src: self.j2, dest: self.out}
      - template: {src: up.j2, dest: up.out}
expect:
  exit: 0
  recap:
    h1: ok=3 changed=1 ignored=2
  files:
    child.out: |
      before
      head t
      C(M(A1))t[1]-[2]-C(M(A1))t
    control.out: |
      l=[0, 2, 4]
    crlf.out: |
      a b
      c
      d
    header.out: "1 {{ x }}\r\n"
    uses.out: |
      15?
      231
      55
      12False [1, 1] Ansible managed
