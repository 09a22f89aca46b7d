-- End a job with a problem that another attempt would meet again.
local id, token, problem = unpack(ARGV)
if not holds(id, token) then return false end
ignore_memory_limit()
observe_attempt(id)
fail(id, problem)
return true
