#!/usr/bin/env bash
# Counts the three-card sorters on a real Slurm, with tasks requeued, killed and cancelled mid-run.
# Run it as root: local-cluster.sh test.sh. CARDINAL names the program.
set -euo pipefail

here=$(dirname -- "$(realpath -- "$0")")
CARDINAL=$(realpath -- "${CARDINAL:-$here/../../target/release/cardinal}")
export CARDINAL
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
job="$scratch/a \"quoted\" job's.toml" run="$scratch/the \"run\" of Ewa's"
# The histograms make each task last long enough to be disturbed.
printf '%s\n' 'command = "sorters count"' 'histogram = true' '[run]' 'checkpoint_every = "200ms"' >"$job"

fail() {
    echo "FAILED: $1" >&2
    squeue >&2
    tail -n 20 "$run"/logs/* >&2
    exit 1
}

await() {
    for _ in {1..2400}; do
        "$@" && return
        sleep 0.1
    done
    fail "waited in vain for $*"
}

submit() { "$here/submit.sh" "$job" "$run" 4 --mem=500M; }
has_saved_work() { [[ $("$CARDINAL" status "$run/shard-$1" --json 2>/dev/null) =~ \"units_done\":[1-9] ]]; }
# This waits out Slurm's hold on a requeued task, which cred_expire sets. A task that is released
# sooner may start in the second in which its last credential was revoked, and Slurm then drops it.
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

submitted=$(submit)
array=$(grep -oP 'shards as job \K[0-9]+' <<<"$submitted")
[[ $(SQUEUE_PARTITION=urgent submit) != *"shards as job"* ]] || fail "tasks in the queue were submitted again"

await has_saved_work 0
scontrol requeue "${array}_0"
await has_saved_work 1
pkill -KILL --full -- "--shard 1/4 --out shard-1" || fail "shard 1 was not there to kill"
await has_saved_work 2
scancel "${array}_2"
await queue_is_empty

for shard in 0 1; do
    grep -q "Sitting 2" "$run/logs/shard-$shard.log" || fail "shard $shard was not requeued"
done
grep -q -- "--threads 1 --memory 244MiB" "$run/logs/shard-3.log" || fail "the allocation was not passed on"
grep -q "shard-2" "$run/logs/merge.log" || fail "the merge did not name the cancelled shard"

[[ $(submit) == "Submitted 1 of 4 shards"* ]] || fail "more than the cancelled shard was submitted"
await queue_is_empty
grep -q '"sorters": "14287056546"' "$run/merged/result.json" || fail "the merged count is not the published one"
[[ $(submit) == "Nothing to submit"* ]] || fail "a finished run was submitted again"
echo "The cluster counted 14,287,056,546 sorters."
