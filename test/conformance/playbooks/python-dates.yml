about: "A Python filter is given a date, a time of day and a duration as Python's own."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
needs: ["ansible"]
env: {"PYTHONDONTWRITEBYTECODE": "1"}
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      vars: {moment: "{{ '2020-01-02 03:04:05' | to_datetime }}"}
      tasks:
      - copy: {content: "{{ [moment, moment.date(), moment.time(), moment - moment] | map('shown') | join(' ') }}", dest: out}
  filter_plugins/shown.py: |
    class FilterModule:
        def filters(self):
            return {'shown': repr}
expect:
  exit: 0
  recap:
    h1: ok=1 changed=1
  files:
    out: datetime.datetime(2020, 1, 2, 3, 4, 5) datetime.date(2020, 1, 2) datetime.time(3, 4, 5) datetime.timedelta(0)
