// Does what its input says.
program behaviours;

var
  order: string;
  source: text;
  kept: pointer;
  i: longint;

function depth(n: longint): longint;
begin
  if n = 0 then depth := 0 else depth := depth(n - 1) + 1
end;

procedure fill(size: sizeint);
begin
  getmem(kept, size);
  fillchar(kept^, size, 1)
end;

begin
  assign(source, '/dev/stdin');
  reset(source);
  readln(source, order);
{$ifndef ONLINE_JUDGE}
  if order = 'judge' then halt(1);
{$endif}
  if order = 'recurse' then depth(1000000);
  if order = 'churn' then for i := 1 to 40 do begin fill(10 shl 20); freemem(kept) end;
  while order = 'hoard' do fill(1 shl 20);
  if order = 'huge' then fill(sizeint(1) shl 50);
  if order = 'crash' then begin writeln(stderr, 'on purpose'); halt(3) end;
  while order = 'flood' do writeln('x':200);
  if order = 'file' then begin assign(source, 'input.txt'); reset(source) end;
  writeln('안녕')
end.
