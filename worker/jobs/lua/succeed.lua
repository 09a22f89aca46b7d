-- Store one chunk of a result. The last chunk ends the job.
local id, token, lease, index, chunk, chunk_count, result_bytes = unpack(ARGV)
if not holds(id, token) then return false end
ignore_memory_limit()
redis.call('ZADD', LEASES, whole(now + lease * SECOND), id)
redis.call('HSET', key(id, 'result'), index, chunk)
if index + 1 == tonumber(chunk_count) then
  set(id, 'result_bytes', result_bytes, 'progress', 1)
  observe_attempt(id)
  conclude(id, 'succeeded')
end
return true
