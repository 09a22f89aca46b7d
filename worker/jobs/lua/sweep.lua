-- Repair what faults left. Returns the jobs whose lease ran out, and for each queue how many of
-- its jobs have no message. ARGV ends with the message list of each queue.
local lease, max_attempts, problem = ARGV[1] * SECOND, ARGV[2], ARGV[3]
ignore_memory_limit()

-- If nobody has swept, Redis may have been away, and then nobody could renew a lease either.
if now - (redis.call('GET', SWEPT) or 0) > lease / 2 then
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', LEASES, '-inf', whole(now + lease / 2))) do
    redis.call('ZADD', LEASES, whole(now + lease / 2), id)
  end
end
redis.call('SET', SWEPT, whole(now))

-- An index that disagrees with the records, because someone deleted a key, is rebuilt from them.
local function reconcile(id)
  local status = get(id, 'status')
  if status == 'queued' then
    enqueue(id)
  elseif status == 'running' then
    redis.call('ZADD', LEASES, 'NX', whole(now + lease), id)
  else
    redis.call('SREM', OPEN, id)
    redis.call('ZREM', LEASES, id)
    for _, queue in ipairs(QUEUES) do redis.call('ZREM', queue_key(queue), id) end
  end
end

local indexed = redis.call('ZCARD', LEASES)
for _, queue in ipairs(QUEUES) do indexed = indexed + redis.call('ZCARD', queue_key(queue)) end
if indexed < redis.call('SCARD', OPEN) then
  for _, id in ipairs(redis.call('SMEMBERS', OPEN)) do reconcile(id) end
end

local lost = redis.call('ZRANGEBYSCORE', LEASES, '-inf', whole(now))
for _, id in ipairs(lost) do
  if get(id, 'token') then lose(id, max_attempts, problem) else reconcile(id) end
end

-- A job's own keys expire by themselves; its index entries cannot.
for _, entry in ipairs(redis.call('ZRANGEBYSCORE', ENDED, '-inf', whole(now), 'LIMIT', 0, 1000)) do
  local owner, id = string.match(entry, '(.*):(.*)')
  redis.call('ZREM', owner_key(owner), id)
  redis.call('ZREM', ENDED, entry)
end

local unannounced = {}
for position, queue in ipairs(QUEUES) do
  local messages = redis.call('LLEN', ARGV[3 + position])
  unannounced[position] = math.max(redis.call('ZCARD', queue_key(queue)) - messages, 0)
end
return {lost, unannounced}
