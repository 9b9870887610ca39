#!/usr/bin/env bash
# The job that submit.sh queues after the array. If a shard is unfinished, its log says which.
exec "$1" merge shard-* --out merged
