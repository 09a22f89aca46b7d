-- The start of every script: the keys, the clock and the steps that transitions share.

local OPEN = 'ordimap:open'         -- set: the jobs that have not ended
local LEASES = 'ordimap:leases'     -- sorted set: running jobs, by the end of their lease
local ENDED = 'ordimap:ended'       -- sorted set: "owner:id" of ended jobs, by expiry
local SWEPT = 'ordimap:swept'       -- the time of the last sweep
local COUNTS = 'ordimap:counts'     -- hash: "metric label…" to its total
local QUEUES = {'small', 'main'}
local PARTS = {'record', 'input', 'result', 'events'}

local function key(id, part) return 'ordimap:job:' .. id .. ':' .. part end
local function queue_key(queue) return 'ordimap:turns:' .. queue end
local function owner_key(owner) return 'ordimap:owner:' .. owner end
local function idempotency_key(owner, name) return 'ordimap:idempotency:' .. owner .. ':' .. name end

local SECOND = 1e6
local clock = redis.call('TIME')
local now = clock[1] * SECOND + clock[2]

-- Lua would write a time with an exponent, and lose digits.
local function whole(number) return string.format('%.0f', number) end

local function get(id, field) return redis.call('HGET', key(id, 'record'), field) end
local function set(id, ...) redis.call('HSET', key(id, 'record'), ...) end
local function record(id) return redis.call('HGETALL', key(id, 'record')) end

-- The token goes when the job stops running, so a stale worker can neither commit nor revive it.
local function holds(id, token) return get(id, 'token') == token end

-- Redis lets a script that has begun to write go on past maxmemory. An accepted job must end.
local function ignore_memory_limit() redis.call('DEL', 'ordimap:nothing') end

local function count(name) redis.call('HINCRBY', COUNTS, name, 1) end

-- Durations are counted by the power of two that bounds them, from 2^-8 seconds up.
local function observe(metric, id, duration)
  local seconds = math.max(duration, 1) / SECOND
  local power = math.max(math.ceil(math.log(seconds) / math.log(2)), -8)
  local name = metric .. ' ' .. (get(id, 'analysis') or get(id, 'method'))
  count(name .. ' ' .. string.format('%d', power))
  redis.call('HINCRBYFLOAT', COUNTS, name .. ' sum', string.format('%.6f', seconds))
end

local function observe_attempt(id)
  observe('waiting', id, get(id, 'started') - get(id, 'created'))
  observe('solving', id, now - get(id, 'started'))
end

local function release(id)
  redis.call('ZREM', LEASES, id)
  redis.call('HDEL', key(id, 'record'), 'token', 'stage')
end

local function enqueue(id)
  release(id)
  redis.call('UNLINK', key(id, 'result'))
  redis.call('HDEL', key(id, 'record'), 'started')
  set(id, 'status', 'queued', 'progress', 0)
  redis.call('ZADD', queue_key(get(id, 'queue')), get(id, 'turn'), id)
end

local function withdraw(id)
  release(id)
  redis.call('ZREM', queue_key(get(id, 'queue')), id)
  redis.call('SREM', OPEN, id)
end

local function keys_of(id)
  local keys = {}
  for _, part in ipairs(PARTS) do table.insert(keys, key(id, part)) end
  local name = get(id, 'idempotency')
  if name then table.insert(keys, idempotency_key(get(id, 'owner'), name)) end
  return keys
end

local function conclude(id, status)
  local expires = now + get(id, 'retention') * SECOND
  withdraw(id)
  set(id, 'status', status, 'finished', whole(now), 'expires', whole(expires))
  if status ~= 'succeeded' then redis.call('UNLINK', key(id, 'input'), key(id, 'result')) end
  redis.call('XADD', key(id, 'events'), '*', 'status', status)
  redis.call('ZADD', ENDED, whole(expires), get(id, 'owner') .. ':' .. id)
  count('ended ' .. (get(id, 'analysis') or get(id, 'method')) .. ' ' .. status)
  for _, name in ipairs(keys_of(id)) do redis.call('PEXPIREAT', name, whole(expires / 1000)) end
end

local function fail(id, problem)
  set(id, 'error', problem)
  count('failures ' .. cjson.decode(problem).code)
  conclude(id, 'failed')
end

-- An attempt that ended without a word. Returns whether the job gets another.
local function lose(id, max_attempts, problem)
  count('lost')
  if tonumber(get(id, 'attempts')) < tonumber(max_attempts) then
    enqueue(id)
    return true
  end
  fail(id, problem)
  return false
end

