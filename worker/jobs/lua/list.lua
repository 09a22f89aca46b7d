-- An owner's records from before a time, newest first. An index entry can outlive its job.
local owner, before, limit = ARGV[1], ARGV[2], tonumber(ARGV[3])
local records = {}
repeat
  local page = redis.call('ZREVRANGEBYSCORE', owner_key(owner), '(' .. before, '-inf',
    'WITHSCORES', 'LIMIT', 0, limit - #records)
  for position = 1, #page, 2 do
    if get(page[position], 'id') then table.insert(records, record(page[position])) end
  end
  before = page[#page]
until #page == 0 or #records == limit
return records
