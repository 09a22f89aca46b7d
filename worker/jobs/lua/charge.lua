-- Count bytes that are no job's against an owner's quota, or say why there is no room for them.
local owner, bytes, quota = ARGV[1], tonumber(ARGV[2]), ARGV[3]
begin_writing()
local reason = bytes > 0 and lack_of_room(owner, bytes, quota)
if not reason then charge(owner, bytes) end
return reason or false
