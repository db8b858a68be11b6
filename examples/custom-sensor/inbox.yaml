# A sensor and a hook of your own, each one Java file beside the DAG. The connection names a folder or an s3:// location.
#   mkdir inbox && touch inbox/a.csv inbox/b.csv
#   AIRFLOW_CONN_INBOX='{"extra": {"location": "inbox"}}' idlewind run examples/custom-sensor
inbox:
  tasks:
    wait:
      operator: FileCountSensor
      conn_id: inbox
      ending: .csv
      at_least: 2
      poke_interval: 5 seconds
      timeout: 1 hour
    report:
      operator: BashOperator
      bash_command: echo "{{ ti.xcom_pull('wait') | length }} files have arrived"
      dependencies: [wait]
