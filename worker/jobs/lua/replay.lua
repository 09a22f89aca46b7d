-- The record of the job that has an owner's idempotency key.
local id = redis.call('GET', idempotency_key(unpack(ARGV)))
return id and record(id)
