-- Whether a queue holds a job whose turn comes before the given one.
local queue, turn = unpack(ARGV)
return redis.call('ZCOUNT', queue_key(queue), '-inf', '(' .. turn) > 0
