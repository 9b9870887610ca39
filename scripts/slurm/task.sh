#!/usr/bin/env bash
# One task of the array that submit.sh makes: runs a shard, and requeues itself if it is cut short.
set -uo pipefail

cardinal=$1 job=$2 shards=$3 most_requeues=$4
shard=$SLURM_ARRAY_TASK_ID
task=${SLURM_ARRAY_JOB_ID}_$shard
requeues=${SLURM_RESTART_COUNT:-0}

# slurmstepd takes 20 to 200 MiB of the allocation, and this shell a little.
readonly RESERVED_MEBIBYTES=256
# Ample for a last save.
readonly SAVING_SECONDS=30

# They would change what squeue prints.
unset "${!SQUEUE_@}"

ask_slurm() {
    squeue --all --noheader --states=all --jobs="$task" "$@"
}

give_up() {
    echo "Giving up after $most_requeues requeues. The work is saved: submit again to go on."
    exit 75
}

# A task that its owner cancelled must stay cancelled, and one that Slurm requeued needs no help.
deserves_requeue() {
    local state preempted
    read -r state preempted < <(ask_slurm --Format=State,PreemptTime)
    [[ $state == RUNNING || $preempted == [0-9]* ]]
}

# Slurm's warning of the time limit may come up to a minute early, which would leave a short task no
# time to work. So the search goes on for as much of the time left as saving does not need.
# shellcheck disable=SC2317,SC2329 # A trap calls it.
stop_in_time() {
    local spare=0
    if [[ $(ask_slurm --format=%L) =~ ^([0-9]):([0-9]{2})$ ]]; then
        spare=$((60 * BASH_REMATCH[1] + 10#${BASH_REMATCH[2]} - SAVING_SECONDS))
    fi
    for (( ; spare > 0; spare--)); do
        kill -0 "$search" 2>/dev/null || return
        sleep 1
    done
    kill -TERM "$search" 2>/dev/null
}

# Slurm's own requeues count too.
((requeues <= most_requeues)) || give_up

threads=${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}
# Slurm sets only one of the two. With both, SLURM_MEM_PER_NODE has leaked from an enclosing job.
mebibytes=$((${SLURM_MEM_PER_CPU:-0} * threads))
((mebibytes > 0)) || mebibytes=${SLURM_MEM_PER_NODE:-0}
budget=$((mebibytes - RESERVED_MEBIBYTES))
# A tiny allocation is not all given away.
((budget >= mebibytes / 4)) || budget=$((mebibytes / 4))
flags=(--shard "$shard/$shards" --out "shard-$shard" --threads "$threads")
((mebibytes == 0)) || flags+=(--memory "${budget}MiB")

echo "Sitting $((requeues + 1)) on $SLURMD_NODENAME: ${flags[*]}"
"$cardinal" run "$job" "${flags[@]}" --progress plain &
search=$!
trap 'kill -TERM "$search" 2>/dev/null' TERM
trap 'stop_in_time &' USR1
# A signal ends a wait early, while the search is still saving.
while kill -0 "$search" 2>/dev/null; do wait "$search"; done
wait "$search"
status=$?

# A sitting that was killed on another node leaves a lease, which lasts 90 seconds. Slurm holds a
# requeued task back for longer than that.
met_a_lease() {
    ((status == 2)) && [[ -n $(find "shard-$shard/lease" -mmin -2 2>/dev/null) ]]
}

# Stopped by --time-limit, SIGKILL, SIGUSR1, SIGTERM or SIGXCPU. Any other failure would recur.
if { [[ $status =~ ^(75|137|138|143|152)$ ]] || met_a_lease; } && deserves_requeue; then
    ((requeues < most_requeues)) || give_up
    echo "Requeueing."
    scontrol requeue "$task"
fi
exit "$status"
