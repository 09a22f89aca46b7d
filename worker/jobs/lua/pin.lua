-- Keep an owner's job from expiring, or let its retention run from now.
local owner, id, pinned = unpack(ARGV)
begin_writing()
if not owns(owner, id) then return false end
if pinned == '1' then
  set(id, 'pinned', 1)
  unset(id, 'expires')
  redis.call('ZREM', EXPIRING, id)
else
  unset(id, 'pinned')
  if get(id, 'finished') then schedule_expiry(id) end
end
return true
