-- End an owner's job unless it has ended. Its worker finds out when it next renews the lease.
local owner, id = unpack(ARGV)
if get(id, 'owner') ~= owner then return false end
ignore_memory_limit()
if not get(id, 'finished') then conclude(id, 'canceled') end
return record(id)
