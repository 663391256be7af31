(* Does what its input says.
*)
let rec depth n = if n = 0 then 0 else depth (n - 1) + 1

let kept = ref []

let () =
  (match input_line (open_in "/dev/stdin") with
   | "judge" -> ignore (Sys.getenv "ONLINE_JUDGE")
   | "recurse" -> ignore (Sys.opaque_identity (depth 1_000_000))
   | "churn" -> for _ = 1 to 40 do kept := [Bytes.make (10 lsl 20) 'x'] done
   | "hoard" -> while true do kept := Bytes.make (1 lsl 20) 'x' :: !kept done
   | "huge" -> kept := [Bytes.make (1 lsl 50) 'x']
   | "crash" -> failwith "on purpose"
   | "flood" -> while true do print_endline (String.make 1000 'x') done
   | "file" -> ignore (open_in "input.txt")
   | _ -> ());
  print_endline "안녕"
