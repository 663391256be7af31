# Does what its input says. coding: cp949
def depth(n)
  n.zero? ? 0 : depth(n - 1) + 1
end

kept = []
case File.read("/dev/stdin").strip
when "judge" then ENV.fetch("ONLINE_JUDGE")
when "recurse" then depth(1_000_000)
when "churn" then 80.times { kept = "x" * (10 << 20) }
when "hoard" then loop { kept << "x" * (1 << 20) }
when "huge" then kept = "x" * 10**15
when "crash" then raise "on purpose"
when "flood" then loop { puts "x" * 1000 }
when "file" then File.read("input.txt")
end
puts "안녕"
