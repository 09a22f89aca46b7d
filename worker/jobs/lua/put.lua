-- Store blocks, given as names and contents, for which an upload has been charged.
begin_writing()
redis.call('ZADD', UPLOADS, 'XX', whole(now + UPLOAD_SECONDS * SECOND), ARGV[1])
for place = 2, #ARGV, 2 do
  if redis.call('HEXISTS', HOLDERS, ARGV[place]) == 1 then
    redis.call('SET', block_key(ARGV[place]), ARGV[place + 1], 'NX')
  end
end
