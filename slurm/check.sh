#!/bin/bash
# Starts a one-node Slurm on loopback in a temporary folder, runs a sweep through sweep.sbatch, and compares the merged
# shards with a local run. It needs `npm run build`, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
PATH=$PATH:/usr/sbin
SHARD_COUNT=4
PATIENCE_SECONDS=180
SWEEP=(flock --set species.bird.count=300 --vary species.bird.fov=90deg..360deg:90deg --seeds 6 --steps 600
  --plugin plugin.mjs)

fail() {
  echo "$1" >&2
  exit 1
}

await() {
  local what=$1 deadline=$((SECONDS + PATIENCE_SECONDS))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "Gave up waiting for $what."
    for pid in "${daemons[@]}"; do kill -0 "$pid" 2>/dev/null || fail "A daemon ended before $what."; done
    sleep 0.1
  done
}

free_ports() {
  node -e '
    const servers = [0, 1].map(() => require("node:net").createServer().listen(0, "127.0.0.1"));
    Promise.all(servers.map((server) => require("node:events").once(server, "listening"))).then(() => {
      console.log(servers.map((server) => server.address().port).join(" "));
      servers.forEach((server) => server.close());
    });'
}

node_is_idle() { [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; }
queue_is_empty() {
  local jobs
  jobs=$(squeue --noheader) && [ -z "$jobs" ]
}
has_a_row() { grep -qs '^[0-9]' "$1"; }

clean_up() {
  local status=$?
  trap '' INT TERM
  set +e
  ((status == 0)) || tail -n 15 "$folder"/*.log >&2
  if [ -n "$submitted" ]; then
    scancel --partition=check
    (await 'the jobs to end' queue_is_empty)
  fi
  for ((index = ${#daemons[@]} - 1; index >= 0; index--)); do
    kill "${daemons[index]}" 2>/dev/null
    wait "${daemons[index]}"
  done
  rm -rf "$folder"
  exit "$status"
}

for program in munged mungekey slurmctld slurmd sbatch ss; do
  command -v "$program" >/dev/null || fail "$program is missing: apt-get install slurmctld slurmd slurm-client munge iproute2"
done
[ -f "$here/../dist/cli/main.js" ] || fail 'Run npm run build first.'
# Slurm listens on the address of the host's name, whatever its configuration says.
host=$(hostname)
address=$(getent ahostsv4 "$host" | awk 'NR == 1 { print $1 }') || true
[[ $address == 127.* ]] || fail "The name $host stands for ${address:-no address}. This check runs only where it is a loopback address."

# Settings meant for a real cluster must not reach this one, nor the reverse.
unset SHARDS "${!SLURM_@}" "${!SBATCH_@}" "${!SCANCEL_@}" "${!SQUEUE_@}" "${!SINFO_@}"
folder=$(mktemp -d)
daemons=()
submitted=
trap clean_up EXIT
trap 'exit 130' INT TERM
cd "$folder"
mkdir state spool
echo 'export const measures = { left: ({ x }) => Math.min(...x) };' >plugin.mjs
read -r controller_port node_port < <(free_ports)

export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=turnwise
SlurmctldHost=${host%%.*}($address)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname=${host%%.*} NodeAddr=$address CPUs=2
PartitionName=check Nodes=node Default=YES State=UP
CONF

export TURNWISE=$folder/turnwise
printf '#!/bin/bash\nexec %q %q "$@"\n' "$(command -v node)" "$here/../dist/cli/main.js" >"$TURNWISE"
chmod +x "$TURNWISE"

# munged wants a socket that everyone can reach.
chmod 711 "$folder"
mungekey --create --keyfile="$folder/munge.key"
munged --foreground --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
  --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed" >munged.log 2>&1 &
daemons+=($!)
await 'munged to listen' test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N node >slurmd.log 2>&1 &
daemons+=($!)
await 'the node to be ready' node_is_idle
listening=$(ss -Hltn "( sport = :$controller_port or sport = :$node_port )" | awk '{ print $4 }')
! grep -qv '^127\.' <<<"$listening" || fail "Slurm listens beyond loopback: $listening"
echo "$(slurmd -V) listens on ${listening//$'\n'/ and }"

submitted=yes
job=$(sbatch --parsable --array="1-$SHARD_COUNT" "$here/sweep.sbatch" shards "${SWEEP[@]}")
await 'the first row of shard 2' has_a_row shards/shard-2.csv.journal
scancel --batch --signal=KILL "${job}_2"
await 'the array to end' queue_is_empty
echo "Ran an array of $SHARD_COUNT tasks, and killed task 2 after $(grep -c '^[0-9]' shards/shard-2.csv.journal) of its runs."
if "$TURNWISE" merge shards/*.csv --out merged.csv; then fail 'The merge took an unfinished sweep.'; fi

before=$(cksum shards/*)
job=$(sbatch --parsable --array=1 "$here/sweep.sbatch" shards "${SWEEP[@]}")
await 'the retry without SHARDS to end' queue_is_empty
grep 'set SHARDS' "turnwise-$job-1.log" || fail 'A retry without SHARDS was not refused.'
[ "$(cksum shards/*)" = "$before" ] || fail 'A retry without SHARDS changed the shards.'

SHARDS=$SHARD_COUNT sbatch --quiet --array=2 "$here/sweep.sbatch" shards "${SWEEP[@]}"
await 'task 2 to end' queue_is_empty
cat turnwise-*-2.log
"$TURNWISE" merge shards/*.csv --out merged.csv
"$TURNWISE" sweep "${SWEEP[@]}" --out local.csv
cmp merged.csv local.csv
echo "The job array and the local run gave the same $(wc -l <merged.csv) lines, byte for byte."
