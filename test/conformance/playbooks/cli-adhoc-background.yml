about: "-B and -P."
argv: ["all", "-i", "h1,", "-c", "local", "-a", "touch made", "-B", "20", "-P", "1"]
command: adhoc
output_has: ["h1 | CHANGED => {", "ansible_job_id"]
expect:
  exit: 0
  files:
    made: ''
