-- Richards, as in native/richards.m. Fields stand for its properties, and each
-- class holds its inherited methods too, since that is the fastest form here.

local IDLER, WORKER, HANDLER_A, HANDLER_B, DEVICE_A, DEVICE_B = 1, 2, 3, 4, 5, 6
local DEVICE_PACKET, WORK_PACKET = 0, 1
local PACKET_SIZE, IDLE_TURNS = 4, 1000

local function class(super)
  local c = {}
  for name, method in pairs(super or {}) do c[name] = method end
  c.__index = c
  return c
end

-- An empty field is false, not nil, so that reading it never asks the class.
local Packet = class()

function Packet:appendTo(queue)
  self.link = false
  if not queue then return self end
  local last = queue
  while last.link do last = last.link end
  last.link = self
  return queue
end

local Task = class()

function Task:isBlocked() return self.held or (self.waiting and not self.pending) end

function Task:receive(packet, sender)
  if self.inbox then
    self.inbox = packet:appendTo(self.inbox)
    return sender
  end
  self.inbox = packet
  self.pending = true
  return self.priority > sender.priority and self or sender
end

function Task:takeTurn()
  local packet = false
  if self.waiting then
    packet = self.inbox
    self.inbox = packet.link
    self.pending = self.inbox ~= false
    self.waiting = false
  end
  return self:process(packet)
end

local Scheduler = class()

-- Tasks are added in rising priority.
function Scheduler:add(kind, task, identity, inbox)
  task.scheduler, task.next, task.identity, task.priority = self, self.first, identity, identity * 1000
  task.inbox, task.pending, task.waiting, task.held = inbox, inbox ~= false, identity ~= IDLER, false
  self.first = setmetatable(task, kind)
  self.tasks[identity] = task
end

function Scheduler:schedule()
  local task = self.first
  while task do
    if task:isBlocked() then
      task = task.next
    else
      self.current = task
      task = task:takeTurn()
    end
  end
end

function Scheduler:waitCurrent()
  local task = self.current
  task.waiting = true
  return task
end

function Scheduler:holdCurrent()
  local task = self.current
  self.holds = self.holds + 1
  task.held = true
  return task.next
end

function Scheduler:resume(identity)
  local task, current = self.tasks[identity], self.current
  task.held = false
  return task.priority > current.priority and task or current
end

function Scheduler:deliver(packet)
  local task, current = self.tasks[packet.address], self.current
  self.queued = self.queued + 1
  packet.link = false
  packet.address = current.identity
  return task:receive(packet, current)
end

-- Lua 5.1 has no bit operators, so the mask 0xD008 is applied a bit at a time.
local function flip(x, bit) return x % (bit + bit) >= bit and x - bit or x + bit end

local IdleTask = class(Task)

function IdleTask:process()
  self.turns = self.turns - 1
  if self.turns == 0 then return self.scheduler:holdCurrent() end
  local bits = self.bits
  if bits % 2 == 0 then
    self.bits = bits / 2
    return self.scheduler:resume(DEVICE_A)
  end
  self.bits = flip(flip(flip((bits - 1) / 2, 0x8), 0x1000), 0x4000) + 0x8000
  return self.scheduler:resume(DEVICE_B)
end

local WorkerTask = class(Task)

function WorkerTask:process(packet)
  if not packet then return self.scheduler:waitCurrent() end
  self.handler = self.handler == HANDLER_A and HANDLER_B or HANDLER_A
  packet.address = self.handler
  packet.datum = 0
  for i = 1, PACKET_SIZE do
    self.letter = self.letter % 26 + 1
    packet.letters[i] = self.letter
  end
  return self.scheduler:deliver(packet)
end

local HandlerTask = class(Task)

function HandlerTask:process(packet)
  if packet then
    if packet.kind == WORK_PACKET then
      self.work = packet:appendTo(self.work)
    else
      self.carriers = packet:appendTo(self.carriers)
    end
  end
  local work = self.work
  if not work then return self.scheduler:waitCurrent() end
  local sent = work.datum
  if sent == PACKET_SIZE then
    self.work = work.link
    return self.scheduler:deliver(work)
  end
  local carrier = self.carriers
  if not carrier then return self.scheduler:waitCurrent() end
  self.carriers = carrier.link
  carrier.datum = work.letters[sent + 1]
  work.datum = sent + 1
  return self.scheduler:deliver(carrier)
end

local DeviceTask = class(Task)

function DeviceTask:process(packet)
  if packet then
    self.busy = packet
    return self.scheduler:holdCurrent()
  end
  local done = self.busy
  if not done then return self.scheduler:waitCurrent() end
  self.busy = false
  return self.scheduler:deliver(done)
end

local function packets(count, address, kind)
  local queue = false
  for _ = 1, count do
    queue = setmetatable({link = queue, address = address, kind = kind, datum = 0, letters = {0, 0, 0, 0}}, Packet)
  end
  return queue
end

-- Answers 1000 times the packets queued, plus the holds.
local function richards()
  local scheduler = setmetatable({tasks = {}, first = false, current = false, queued = 0, holds = 0}, Scheduler)
  scheduler:add(IdleTask, {bits = 1, turns = IDLE_TURNS}, IDLER, false)
  scheduler:add(WorkerTask, {handler = HANDLER_A, letter = 0}, WORKER, packets(2, WORKER, WORK_PACKET))
  scheduler:add(HandlerTask, {work = false, carriers = false}, HANDLER_A, packets(3, DEVICE_A, DEVICE_PACKET))
  scheduler:add(HandlerTask, {work = false, carriers = false}, HANDLER_B, packets(3, DEVICE_B, DEVICE_PACKET))
  scheduler:add(DeviceTask, {busy = false}, DEVICE_A, false)
  scheduler:add(DeviceTask, {busy = false}, DEVICE_B, false)
  scheduler:schedule()
  return scheduler.queued * 1000 + scheduler.holds
end
