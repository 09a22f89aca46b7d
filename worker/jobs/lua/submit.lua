-- Make a job of an uploaded input. Returns its record, that of the job which already has the
-- idempotency key, or the reason for refusing it.
local id, owner, idempotency, chunk_count, max_backlog, delay = unpack(ARGV, 1, 6)
local input = key(id, 'input')

local earlier = idempotency ~= '' and redis.call('GET', idempotency_key(owner, idempotency))
local refusal = redis.call('SCARD', OPEN) >= tonumber(max_backlog) and 'backlog'
  or redis.call('HLEN', input) ~= tonumber(chunk_count) and 'incomplete'
if earlier or refusal then
  redis.call('UNLINK', input)
  return earlier and record(earlier) or refusal
end

redis.call('PERSIST', input)
set(id, 'id', id, 'owner', owner, 'created', whole(now), 'turn', whole(now + delay * SECOND),
  unpack(ARGV, 7))
if idempotency ~= '' then
  set(id, 'idempotency', idempotency)
  redis.call('SET', idempotency_key(owner, idempotency), id)
end
redis.call('SADD', OPEN, id)
redis.call('ZADD', owner_key(owner), whole(now), id)
enqueue(id)
return record(id)
