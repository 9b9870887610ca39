#!/usr/bin/env bash
# Runs a command beside a real two-node Slurm: local-cluster.sh COMMAND [ARGUMENTS...]
#
# The cluster has its own network, host name and process table, so it reaches nothing but its own
# loopback and ends with the command. It needs root, and Debian's slurmctld, slurmd, slurm-client,
# munge and iproute2.
set -euo pipefail

if (($# == 0 || EUID != 0)); then
    echo "Usage, as root: local-cluster.sh COMMAND [ARGUMENTS...]" >&2
    exit 2
fi

if [[ $1 != --inside ]]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    unshare --net --uts --pid --mount-proc --kill-child "$0" --inside "$scratch" "$@"
    exit
fi
scratch=$2
shift 2

ip link set lo up
# The resolver answers nothing until some address other than 127.0.0.1 exists.
ip address add 127.0.0.2/8 dev lo
hostname localhost

export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=local
SlurmUser=root
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
AuthInfo=socket=$scratch/munge.sock,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool-%n
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd-%n.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
MailProg=/bin/true
NodeName=one NodeAddr=127.0.0.1 NodeHostname=localhost Port=16818 CPUs=1 RealMemory=2048
NodeName=two NodeAddr=127.0.0.1 NodeHostname=localhost Port=16819 CPUs=1 RealMemory=2048
PartitionName=ordinary Nodes=ALL Default=YES
PartitionName=urgent Nodes=ALL PriorityTier=2
END

await() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.1
    done
    echo "error: the cluster did not start" >&2
    tail "$scratch"/*.log >&2
    exit 1
}

both_nodes_idle() {
    [[ $(sinfo --noheader --partition=ordinary --format='%D %t' 2>/dev/null) == "2 idle" ]]
}

# munged insists that anyone can reach its socket.
chmod 755 "$scratch"
mungekey --create --keyfile="$scratch/munge.key"
munged --foreground --key-file="$scratch/munge.key" --socket="$scratch/munge.sock" \
    --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" &>"$scratch/munged.log" &
await test -S "$scratch/munge.sock"
slurmctld -D &>"$scratch/slurmctld.log" &
for node in one two; do
    slurmd -D -N "$node" &>"$scratch/slurmd-$node.log" &
done
await both_nodes_idle

"$@" || {
    status=$?
    echo "What Slurm did:" >&2
    sed -n /JobId/p "$scratch/slurmctld.log" | tail -n 40 >&2
    exit "$status"
}
