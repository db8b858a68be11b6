etl:
  schedule: "0 6 * * *"
  default_args:
    retries: 2
    retry_delay: 1 minute
  tasks:
    extract:
      operator: BashOperator
      bash_command: echo 42
    load:
      operator: BashOperator
      bash_command: echo "loaded {{ ti.xcom_pull('extract') }} rows for {{ ds }}"
      dependencies: [extract]
