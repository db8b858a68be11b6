# A sales report from data/orders.csv. It needs only bash:
#
#   ./idlewind run examples/quickstart.yaml
#   ./idlewind run examples/quickstart.yaml --conf '{"title": "Monday sales"}'
quickstart:
  description: Totals the orders of each region and writes a report
  params:
    title: Sales by region
  default_args:
    retries: 1
    retry_delay: 2s
  tasks:
    # The last line that a command prints is its XCom.
    make_folder:
      operator: airflow.providers.standard.operators.bash.BashOperator
      bash_command: mktemp -d

    count_orders:
      operator: airflow.providers.standard.operators.bash.BashOperator
      bash_command: awk 'END { print NR - 1 }' "{{ dag.folder }}/data/orders.csv"

    # One instance for each region, side by side.
    total:
      operator: airflow.providers.standard.operators.bash.BashOperator
      dependencies: [count_orders]
      partial:
        append_env: true
        bash_command: |
          awk -F, '$2 == ENVIRON["REGION"] { sum += $4 * $5 } END { printf "%s %.2f\n", ENVIRON["REGION"], sum }' \
            "{{ dag.folder }}/data/orders.csv"
      expand:
        env: [{REGION: north}, {REGION: south}, {REGION: west}]

    # Stands in for another team's system, which delivers a file a moment later.
    deliver_target:
      operator: airflow.providers.standard.operators.bash.BashOperator
      dependencies: [make_folder]
      bash_command: |
        cd "{{ ti.xcom_pull(task_ids='make_folder') }}"
        sleep 1
        echo 600.00 > target.part && mv target.part target.txt

    # Between its checks, the sensor holds no worker.
    wait_for_target:
      operator: airflow.providers.standard.sensors.filesystem.FileSensor
      dependencies: [make_folder]
      filepath: "{{ ti.xcom_pull(task_ids='make_folder') }}/target.txt"
      mode: reschedule
      poke_interval: 0.5
      timeout: 60

    report:
      operator: airflow.providers.standard.operators.bash.BashOperator
      dependencies: [total, wait_for_target, deliver_target]
      bash_command: |
        cd "{{ ti.xcom_pull(task_ids='make_folder') }}"
        {
          echo "{{ params.title }}, {{ ds }}"
          {% for line in ti.xcom_pull(task_ids='total') %}
          echo "  {{ line }}"
          {% endfor %}
          echo "{{ ti.xcom_pull(task_ids='count_orders') }} orders, against a target of $(cat target.txt)"
        } | tee report.txt
        echo "$PWD/report.txt"
