#!/usr/bin/env bash
# One task of the array that submit.sh makes: runs a shard, and requeues itself if it is cut short.
set -uo pipefail

cardinal=$1 job=$2 shards=$3 most_requeues=$4
shard=$SLURM_ARRAY_TASK_ID
task=${SLURM_ARRAY_JOB_ID}_$shard
requeues=${SLURM_RESTART_COUNT:-0}

give_up() {
    echo "Giving up after $most_requeues requeues. The work is saved: submit again to go on."
    exit 75
}

# A task that its owner cancelled must stay cancelled, and one that Slurm requeued needs no help.
deserves_requeue() {
    local state preempted
    read -r state preempted < <(squeue --noheader --states=all --jobs="$task" --Format=State,PreemptTime)
    [[ $state == RUNNING || $preempted == [0-9]* ]]
}

# Slurm's own requeues count too.
((requeues <= most_requeues)) || give_up

threads=${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}
mebibytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * threads))}
flags=(--shard "$shard/$shards" --out "shard-$shard" --threads "$threads")
# This shell lives in the allocation too.
((mebibytes == 0)) || flags+=(--memory "$((mebibytes - 8))MiB")

echo "Sitting $((requeues + 1)) on $SLURMD_NODENAME: ${flags[*]}"
"$cardinal" run "$job" "${flags[@]}" --progress plain &
search=$!
trap 'kill -TERM "$search" 2>/dev/null' TERM
# A signal ends a wait early, while the search is still saving.
while kill -0 "$search" 2>/dev/null; do wait "$search"; done
wait "$search"
status=$?

# Stopped by --time-limit, SIGKILL or SIGTERM. Any other failure would only happen again.
if [[ $status =~ ^(75|137|143)$ ]] && deserves_requeue; then
    ((requeues < most_requeues)) || give_up
    echo "Requeueing."
    scontrol requeue "$task"
fi
exit "$status"
