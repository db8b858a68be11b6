etl:
  tasks:
    greet:
      operator: BashOperator
      bash_command: echo {{ var.value.greeting }} {{ dag_run.conf.get('region', 'everywhere') }}

yearly:
  schedule: "@yearly"
  start_date: 2020-01-01
  is_paused_upon_creation: true
  tasks:
    work: {operator: BashOperator, bash_command: "true"}

on_order:
  schedule: {event_pattern: {source: [shop]}}
  tasks:
    show: {operator: BashOperator, bash_command: "echo {{ dag_run.conf.detail.order }}"}

medley:
  tasks:
    large: {operator: PythonOperator, python_callable: steps.large, show_return_value_in_logs: false}
    measure:
      operator: PythonOperator
      python_callable: steps.measure
      op_kwargs: {text: "{{ ti.xcom_pull(task_ids='large') }}"}
      dependencies: [large]
    choose: {operator: BranchPythonOperator, python_callable: steps.choose}
    unchosen: {operator: BashOperator, bash_command: "false", dependencies: [choose]}
    each:
      operator: BashOperator
      expand: {bash_command: [echo 0, echo 1, echo 2]}
      pool: one
      dependencies: [choose]
    flaky: {operator: BashOperator, bash_command: "test {{ ti.try_number }} = 2", retries: 1, retry_delay: 1}
    wait: {operator: WaitSensor, time_to_wait: {__type__: datetime.timedelta, seconds: 3}, mode: reschedule, poke_interval: 1}
    end:
      operator: BashOperator
      bash_command: echo {{ ti.xcom_pull(task_ids='each') | length }}
      trigger_rule: none_failed
      depends_on_past: true
      dependencies: [measure, each, unchosen, flaky, wait]

patient:
  tasks:
    wait: {operator: BashSensor, bash_command: "false", mode: reschedule, poke_interval: 3600}

endless:
  tasks:
    sleep: {operator: BashOperator, bash_command: sleep 600}

unruly:
  tasks:
    hog: {operator: JavaOperator, java_callable: io.idlewind.tests.aws.Hog.eat}
    flood: {operator: BashOperator, bash_command: "yes $(printf 'x%.0s' {1..999}) | head -c 70000000; echo; echo done"}
    stray: {operator: BashOperator, bash_command: 'touch "$TMPDIR/litter"; sleep 600 & echo $!'}

doomed:
  tasks:
    work: {operator: BashOperator, bash_command: "test {{ ti.try_number }} = 2 || sleep 600", retries: 1, retry_delay: 0}
