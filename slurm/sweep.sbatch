#!/bin/sh
# Runs one shard of a sweep for each task of a job array. Its arguments are a folder, then those of `turnwise sweep`:
#
#   sbatch --array=1-20 sweep.sbatch shards vicsek --vary species.particle.noise.uniform=0..5:0.25 --seeds 10
#   turnwise merge shards/*.csv --out noise.csv
#
# Submit the same line again to finish tasks that were cut off. To repeat only some, give the number of shards:
#
#   SHARDS=20 sbatch --array=3,17 sweep.sbatch shards ...
#
# Paths such as that of --plugin or --points are read from the folder where you submit, so the nodes must share it.
# Progress goes to turnwise-JOB-TASK.log.
# TURNWISE is the path of the command, if it is not on PATH. Options given to sbatch override those below.
#SBATCH --job-name=turnwise
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=turnwise-%A-%a.log
set -eu

if [ $# -lt 2 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
  echo 'Usage: sbatch --array=1-N sweep.sbatch FOLDER SCENE [options of turnwise sweep]' >&2
  exit 2
fi
if [ -z "${SHARDS:-}" ] && { [ "$SLURM_ARRAY_TASK_MIN" -ne 1 ] || [ "$SLURM_ARRAY_TASK_MAX" -ne "$SLURM_ARRAY_TASK_COUNT" ]; }; then
  echo 'The array must be 1-N. To run only some shards, set SHARDS to N.' >&2
  exit 2
fi

folder=$1
shift
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}

# A retry as --array=1 or 1-2 looks like a whole array. Only the folder shows that it belongs to a larger one.
refuse() {
  echo "$1, but this task is shard $SLURM_ARRAY_TASK_ID of $shards." >&2
  echo 'To repeat some shards, set SHARDS to their original number. For a new split, use another folder.' >&2
  exit 2
}
# A shard's label follows the sweep's number of runs, in each row of its CSV and at the head of its journal.
other=$(grep -EHos -m 1 '/[0-9]+"?,("shard":)?"?[0-9]+ of [0-9]+' -- "$folder"/shard-*.csv "$folder"/shard-*.csv.journal |
  awk -v shards="$shards" '$NF != shards { print; exit }')
[ -z "$other" ] || refuse "${other%:/*} holds shard ${other##*[,\"]}"
# One that has only just started has a name and no label.
for file in "$folder"/shard-*.csv "$folder"/shard-*.csv.journal; do
  index=${file##*/shard-}
  if [ "${index%%.*}" -gt "$shards" ] 2>/dev/null; then refuse "$file exists"; fi
done

mkdir -p -- "$folder"
exec "${TURNWISE:-turnwise}" sweep "$@" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --out "$folder/shard-$SLURM_ARRAY_TASK_ID.csv"
