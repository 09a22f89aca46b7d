-- The record of an owner's job.
local owner, id = unpack(ARGV)
return get(id, 'owner') == owner and record(id)
