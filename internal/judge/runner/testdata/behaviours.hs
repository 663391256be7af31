-- Does what its input says.
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.ByteString as Bytes
import System.Environment (getEnv)

depth :: Int -> Integer
depth 0 = 0
depth n = depth (n - 1) + 1

hoard :: Int -> [Bytes.ByteString] -> IO ()
hoard n kept = do
  more <- evaluate (Bytes.replicate (2 ^ 20) (fromIntegral n))
  if n < 0 then print kept else hoard (n + 1) (more : kept)

main :: IO ()
main = do
  [order] <- words <$> readFile "/dev/stdin"
  case order of
    "judge" -> void (getEnv "ONLINE_JUDGE")
    "recurse" -> void (evaluate (depth 1000000))
    "churn" -> forM_ [1 .. 80] (evaluate . Bytes.replicate (10 * 2 ^ 20))
    "hoard" -> hoard 0 []
    "huge" -> void (evaluate (Bytes.replicate (2 ^ 40) 1))
    "crash" -> error "on purpose"
    "flood" -> forever (putStrLn (replicate 1000 'x'))
    "file" -> void (readFile "input.txt")
    _ -> return ()
  putStrLn "안녕"
