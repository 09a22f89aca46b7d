-- The solver died: queue the job again, or fail it if that was its last attempt.
local id, token, max_attempts, problem = unpack(ARGV)
if not holds(id, token) then return false end
ignore_memory_limit()
return lose(id, max_attempts, problem)
