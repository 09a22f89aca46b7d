-- Start the next job of a queue under a lease. Safe to repeat if the reply was lost.
local queue, token, lease, format = unpack(ARGV)
for _, id in ipairs(redis.call('ZRANGE', LEASES, 0, -1)) do
  if holds(id, token) then return record(id) end
end

-- A job in another format is left for a worker of its own version.
for _, id in ipairs(redis.call('ZRANGE', queue_key(queue), 0, 99)) do
  if get(id, 'format') == format then
    redis.call('ZREM', queue_key(queue), id)
    redis.call('ZADD', LEASES, whole(now + lease * SECOND), id)
    redis.call('HINCRBY', key(id, 'record'), 'attempts', 1)
    set(id, 'status', 'running', 'token', token, 'started', whole(now))
    return record(id)
  end
end
return false
