-- The length of each queue, the number of running jobs, and the totals.
local queued = {}
for position, queue in ipairs(QUEUES) do queued[position] = redis.call('ZCARD', queue_key(queue)) end
return {queued, redis.call('ZCARD', LEASES), redis.call('HGETALL', COUNTS)}
