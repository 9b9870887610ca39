#!/usr/bin/env bash
# Submits a job file to Slurm as an array of shards, and a merge that waits for them.
set -euo pipefail

usage() {
    cat <<'END'
Usage: submit.sh JOB.toml DIR SHARDS [SBATCH OPTIONS...]

  submit.sh job.toml runs/ht12 16 --cpus-per-task=8 --mem=32G --time=4:00:00

The result appears in DIR/merged, and the logs in DIR/logs. Every node must see DIR and the
program. Run the same command again to submit whatever is neither finished nor in the queue.

  CARDINAL       the program (default: cardinal, on the PATH)
  MAX_REQUEUES   how often a task may return to the queue (default: 20)
END
}

refuse() {
    echo "error: $1" >&2
    exit 2
}

[[ ${1:-} =~ ^(-h|--help)$ ]] && usage && exit
(($# >= 3)) || { usage >&2 && exit 2; }
job=$1 directory=$2 shards=$3 options=("${@:4}") most_requeues=${MAX_REQUEUES:-20}
[[ $shards =~ ^[1-9][0-9]{0,5}$ ]] || refuse "SHARDS must be from 1 to 999999, not '$shards'"
[[ $most_requeues =~ ^(0|[1-9][0-9]*)$ ]] || refuse "MAX_REQUEUES must be a whole number"
command -v sbatch >/dev/null || refuse "sbatch was not found: run this on a Slurm login node"
cardinal=$(command -v "${CARDINAL:-cardinal}") || refuse "cardinal was not found: name it in CARDINAL"

cardinal=$(realpath -- "$cardinal")
job=$(realpath -- "$job")
directory=$(realpath --canonicalize-missing -- "$directory")
here=$(dirname -- "$(realpath -- "$0")")
# The name finds this directory's jobs in the queue again.
name=cardinal-$(cksum <<<"$directory" | cut -d' ' -f1)

# A run of no length refuses now what every task would refuse later: a bad job, one that has no
# units, or another job or number of shards than DIR began with. It takes no memory.
complaint=$("$cardinal" run "$job" --shard "0/$shards" --out "$directory/check" \
    --time-limit 0s --memory 1PiB 2>&1 >/dev/null) || {
    status=$?
    ((status == 75)) || { echo "$complaint" >&2 && exit "$status"; }
}
mkdir -p -- "$directory/logs"

is_finished() {
    [[ $("$cardinal" status "$1" --json 2>/dev/null) =~ \"state\":\ *\"(shard_)?done\" ]]
}

submit() {
    sbatch --parsable --chdir="$directory" --open-mode=append "$@" | cut -d';' -f1
}

commas() {
    local IFS=,
    echo "$*"
}

if is_finished "$directory/merged"; then
    echo "Nothing to submit: the result is in $directory/merged"
    exit
fi

# The queue is read first, so that a task that ends meanwhile is not missed by both questions.
queue=$(squeue --me --noheader --array --name="$name" --format='%K %F')
array_of=() unfinished=() dependencies=()
while read -r shard array; do
    [[ -z $shard ]] || { array_of[shard]=$array dependencies[array]=afterany:$array; }
done <<<"$queue"
for ((shard = 0; shard < shards; shard++)); do
    [[ -n ${array_of[shard]:-} ]] || is_finished "$directory/shard-$shard" || unfinished+=("$shard")
done

if ((${#unfinished[@]} > 0)); then
    array=$(submit --signal=B:TERM@60 "${options[@]}" --job-name="$name" --requeue \
        --array="$(commas "${unfinished[@]}")" --output='logs/shard-%a.log' \
        "$here/task.sh" "$cardinal" "$job" "$shards" "$most_requeues")
    dependencies+=("afterany:$array")
    echo "Submitted ${#unfinished[@]} of $shards shards as job $array."
fi

# An earlier merge does not know of the new tasks.
scancel --user="$(id -un)" --name="$name-merge" --state=PENDING
merge=$(submit "${options[@]}" --job-name="$name-merge" --cpus-per-task=1 \
    --dependency="$(commas "${dependencies[@]}")" --output=logs/merge.log "$here/merge.sh" "$cardinal")
echo "Submitted the merge as job $merge. The result will be in $directory/merged"
