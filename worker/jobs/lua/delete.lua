-- Erase an owner's job, whatever its status.
local owner, id = unpack(ARGV)
if get(id, 'owner') ~= owner then return false end
withdraw(id)
redis.call('ZREM', owner_key(owner), id)
redis.call('ZREM', ENDED, owner .. ':' .. id)
redis.call('UNLINK', unpack(keys_of(id)))
return true
