-- Put a job on a queue again, with the attempt unspent.
local id, token, queue = unpack(ARGV)
if not holds(id, token) then return false end
ignore_memory_limit()
redis.call('HINCRBY', key(id, 'record'), 'attempts', -1)
if queue ~= get(id, 'queue') then set(id, 'queue', queue, 'turn', get(id, 'created')) end
count('handed_back')
enqueue(id)
return true
