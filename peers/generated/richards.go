package generated

import "github.com/objc/objc"

const (
	idler = iota
	worker
	handlerA
	handlerB
	deviceA
	deviceB
	taskCount
)

const (
	devicePacket = iota
	workPacket
)

const packetSize, idleTurns = 4, 1000

//objc:class
type Packet struct {
	objc.Object
	link                 *Packet //objc:property
	address, kind, datum int     //objc:property
	letters              [packetSize]int
}

//objc:method
func (p *Packet) letterAt(i int) int { return p.letters[i] }

//objc:method setLetter:at:
func (p *Packet) setLetterAt(letter, i int) { p.letters[i] = letter }

//objc:method
func (p *Packet) appendTo(queue *Packet) *Packet {
	p.SetLink(nil)
	if queue == nil {
		return p
	}
	last := queue
	for after := last.Link(); after != nil; after = last.Link() {
		last = after
	}
	last.SetLink(p)
	return queue
}

//objc:class
type Task struct {
	objc.Object
	scheduler              *Scheduler //objc:property
	next                   *Task      //objc:property
	inbox                  *Packet    //objc:property
	identity, priority     int        //objc:property
	pending, waiting, held bool       //objc:property
}

//objc:method
func (t *Task) isBlocked() bool { return t.Held() || t.Waiting() && !t.Pending() }

//objc:method receive:from:
func (t *Task) receive(packet *Packet, sender *Task) *Task {
	if t.Inbox() != nil {
		t.SetInbox(packet.AppendTo(t.Inbox()))
		return sender
	}
	t.SetInbox(packet)
	t.SetPending(true)
	if t.Priority() > sender.Priority() {
		return t
	}
	return sender
}

//objc:method
func (t *Task) takeTurn() *Task {
	var packet *Packet
	if t.Waiting() {
		packet = t.Inbox()
		t.SetInbox(packet.Link())
		t.SetPending(t.Inbox() != nil)
		t.SetWaiting(false)
	}
	return t.Process(packet)
}

// process answers the task to run next.
//
//objc:method
func (*Task) process(*Packet) *Task { return nil }

//objc:class
type Scheduler struct {
	objc.Object
	tasks          [taskCount]*Task
	first, current *Task //objc:property
	queued, holds  int   //objc:property
}

//objc:method add:identity:inbox:
func (s *Scheduler) addTask(task *Task, identity int, inbox *Packet) {
	task.SetScheduler(s)
	task.SetNext(s.First())
	task.SetIdentity(identity)
	task.SetPriority(identity * 1000)
	task.SetInbox(inbox)
	task.SetPending(inbox != nil)
	task.SetWaiting(identity != idler)
	s.SetFirst(task)
	s.tasks[identity] = task
}

//objc:method
func (s *Scheduler) taskAt(identity int) *Task { return s.tasks[identity] }

//objc:method
func (s *Scheduler) schedule() {
	for task := s.First(); task != nil; {
		if task.IsBlocked() {
			task = task.Next()
		} else {
			s.SetCurrent(task)
			task = task.TakeTurn()
		}
	}
}

//objc:method
func (s *Scheduler) waitCurrent() *Task {
	task := s.Current()
	task.SetWaiting(true)
	return task
}

//objc:method
func (s *Scheduler) holdCurrent() *Task {
	task := s.Current()
	s.SetHolds(s.Holds() + 1)
	task.SetHeld(true)
	return task.Next()
}

//objc:method
func (s *Scheduler) resume(identity int) *Task {
	task, current := s.TaskAt(identity), s.Current()
	task.SetHeld(false)
	if task.Priority() > current.Priority() {
		return task
	}
	return current
}

//objc:method
func (s *Scheduler) deliver(packet *Packet) *Task {
	task, current := s.TaskAt(packet.Address()), s.Current()
	s.SetQueued(s.Queued() + 1)
	packet.SetLink(nil)
	packet.SetAddress(current.Identity())
	return task.Receive(packet, current)
}

//objc:class
type IdleTask struct {
	Task
	bits, turns int //objc:property
}

//objc:method
func (t *IdleTask) process(*Packet) *Task {
	t.SetTurns(t.Turns() - 1)
	if t.Turns() == 0 {
		return t.Scheduler().HoldCurrent()
	}
	bits := t.Bits()
	if bits&1 == 0 {
		t.SetBits(bits >> 1)
		return t.Scheduler().Resume(deviceA)
	}
	t.SetBits(bits>>1 ^ 0xD008)
	return t.Scheduler().Resume(deviceB)
}

//objc:class
type WorkerTask struct {
	Task
	handler, letter int //objc:property
}

//objc:method
func (t *WorkerTask) process(packet *Packet) *Task {
	if packet == nil {
		return t.Scheduler().WaitCurrent()
	}
	t.SetHandler(handlerA + handlerB - t.Handler())
	packet.SetAddress(t.Handler())
	packet.SetDatum(0)
	for i := range packetSize {
		t.SetLetter(t.Letter()%26 + 1)
		packet.SetLetterAt(t.Letter(), i)
	}
	return t.Scheduler().Deliver(packet)
}

//objc:class
type HandlerTask struct {
	Task
	work, carriers *Packet //objc:property
}

//objc:method
func (t *HandlerTask) process(packet *Packet) *Task {
	if packet != nil {
		if packet.Kind() == workPacket {
			t.SetWork(packet.AppendTo(t.Work()))
		} else {
			t.SetCarriers(packet.AppendTo(t.Carriers()))
		}
	}
	work := t.Work()
	if work == nil {
		return t.Scheduler().WaitCurrent()
	}
	sent := work.Datum()
	if sent == packetSize {
		t.SetWork(work.Link())
		return t.Scheduler().Deliver(work)
	}
	carrier := t.Carriers()
	if carrier == nil {
		return t.Scheduler().WaitCurrent()
	}
	t.SetCarriers(carrier.Link())
	carrier.SetDatum(work.LetterAt(sent))
	work.SetDatum(sent + 1)
	return t.Scheduler().Deliver(carrier)
}

//objc:class
type DeviceTask struct {
	Task
	busy *Packet //objc:property
}

//objc:method
func (t *DeviceTask) process(packet *Packet) *Task {
	if packet != nil {
		t.SetBusy(packet)
		return t.Scheduler().HoldCurrent()
	}
	done := t.Busy()
	if done == nil {
		return t.Scheduler().WaitCurrent()
	}
	t.SetBusy(nil)
	return t.Scheduler().Deliver(done)
}

func packets(rt *objc.Runtime, count, address, kind int) (queue *Packet) {
	for range count {
		packet := NewPacket(rt)
		packet.SetLink(queue)
		packet.SetAddress(address)
		packet.SetKind(kind)
		queue = packet
	}
	return queue
}

// Richards is ../native/richards.m, which has the comments.
func Richards(rt *objc.Runtime) int {
	s, idle, work := NewScheduler(rt), NewIdleTask(rt), NewWorkerTask(rt)
	idle.SetBits(1)
	idle.SetTurns(idleTurns)
	work.SetHandler(handlerA)
	s.AddTask(&idle.Task, idler, nil)
	s.AddTask(&work.Task, worker, packets(rt, 2, worker, workPacket))
	s.AddTask(&NewHandlerTask(rt).Task, handlerA, packets(rt, 3, deviceA, devicePacket))
	s.AddTask(&NewHandlerTask(rt).Task, handlerB, packets(rt, 3, deviceB, devicePacket))
	s.AddTask(&NewDeviceTask(rt).Task, deviceA, nil)
	s.AddTask(&NewDeviceTask(rt).Task, deviceB, nil)
	s.Schedule()
	return s.Queued()*1000 + s.Holds()
}
