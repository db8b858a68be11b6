#!/bin/bash
# Runs a command so that nothing it starts outlives it, and exits with its status.
# Its input holds two texts, each ended by a NUL: a unique mark, which the command's descendants carry in their
# environment, and a script that ends by exec'ing the command. It closes when the JVM wants that stopped, or has died.
# It keeps to bash 3.2 for macOS, and on Linux does without setsid, ps and /dev/fd, which Lambda lacks.

# Sets `recent` to the environment files of the processes that may have started since the command did.
find_recent() {
  local last pid parent entry
  recent=()
  read -r last </proc/sys/kernel/ns_last_pid
  # Most commands are short, and trying the few ids given out since is quicker than listing every process.
  if ((SECONDS < 2 && last > group && last < group + 100)); then
    for ((pid = group + 1; pid <= last; pid++)); do
      [[ $pid == "$watcher" || -e /proc/$PPID/task/$pid ]] && continue
      read -r _ _ _ parent _ <"/proc/$pid/stat" || continue
      # The JVM's own children are other supervisors, unless it is a container's first process and adopts orphans.
      [[ $parent == "$PPID" && $PPID != 1 ]] || recent+=("/proc/$pid/environ")
    done
  else
    # The input's time is no later than the command's start.
    for entry in /proc/[0-9]*; do
      [[ $entry -ot /proc/$$/fd/3 ]] || recent+=("$entry/environ")
    done
  fi
}

# Sets `alive` to the command's group and the processes that left it, and fails if there are none.
find_alive() {
  local marked=
  if [[ -e /proc/$$/environ ]]; then
    find_recent
    ((${#recent[@]})) && marked=$(command -p grep -lsF "IDLEWIND_PROCESS=$idlewind_mark" "${recent[@]}")
  else
    marked=$(command -p ps -xwwE -o pid=,command= | command -p awk "/IDLEWIND_PROCESS[=]$idlewind_mark/ { print \$1 }")
  fi
  # shellcheck disable=SC2206 # only digits and spaces are left
  alive=(${marked//[^0-9]/ })
  kill -0 -- "-$group" && alive+=("-$group")
  ((${#alive[@]}))
}

# Succeeds as soon as nothing is alive, looking up to $1 times.
gone_within() {
  local looks
  for ((looks = $1; looks > 0; looks--)); do
    find_alive || return 0
    command -p sleep 0.05
  done
  return 1
}

stop() {
  find_alive && kill -TERM -- "${alive[@]}"
  gone_within 30 && return
  # A process outside the group may fork between being found and being killed.
  for _ in 1 2 3 4 5; do
    find_alive && kill -KILL -- "${alive[@]}"
    gone_within 1 && return
  done
}

exec 3<&0 4>&1 </dev/null >/dev/null 2>&1
IFS= read -r -d '' idlewind_mark <&3 && IFS= read -r -d '' idlewind_launch <&3 || exit
# What a signal means is for the JVM to decide. These are only caught for now, as the command would inherit ignoring them.
trap : HUP INT QUIT TERM

# Job control gives each background job a process group of its own.
set -m
(
  # A prompt on the terminal then fails, where it would otherwise suspend the command.
  trap '' TTIN TTOU
  export IDLEWIND_PROCESS=$idlewind_mark
  eval "$idlewind_launch"
) >&4 2>&4 3<&- 4>&- &
group=$! SECONDS=0
trap '' HUP INT QUIT TERM
exec 4>&-
export LC_ALL=C

# In its own group, this outlives even a SIGKILL to the whole of the JVM's.
{
  read -r <&3
  stop
} &
watcher=$!
set +m

wait "$group"
status=$?
# Helpers such as a `tee` get a moment to finish by themselves.
gone_within 10 || stop
kill -KILL -- "-$watcher"
wait "$watcher"
exit "$status"
