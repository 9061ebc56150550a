// Package plain holds the whole programs as Go would have them with no library:
// fields are read directly, and only what varies goes through an interface. Their
// twins in ../native have the comments.
package plain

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

type packet struct {
	link                 *packet
	address, kind, datum int
	letters              [packetSize]int
}

func (p *packet) appendTo(queue *packet) *packet {
	p.link = nil
	if queue == nil {
		return p
	}
	last := queue
	for last.link != nil {
		last = last.link
	}
	last.link = p
	return queue
}

// A processor is what one kind of task does with its turn.
type processor interface {
	process(*scheduler, *packet) *task
}

type task struct {
	processor
	next                   *task
	inbox                  *packet
	identity, priority     int
	pending, waiting, held bool
}

func (t *task) isBlocked() bool { return t.held || t.waiting && !t.pending }

func (t *task) receive(p *packet, sender *task) *task {
	if t.inbox != nil {
		t.inbox = p.appendTo(t.inbox)
		return sender
	}
	t.inbox, t.pending = p, true
	if t.priority > sender.priority {
		return t
	}
	return sender
}

func (t *task) takeTurn(s *scheduler) *task {
	var p *packet
	if t.waiting {
		p = t.inbox
		t.inbox, t.pending, t.waiting = p.link, p.link != nil, false
	}
	return t.process(s, p)
}

type scheduler struct {
	tasks          [taskCount]*task
	first, current *task
	queued, holds  int
}

func (s *scheduler) add(kind processor, identity int, inbox *packet) {
	s.first = &task{kind, s.first, inbox, identity, identity * 1000, inbox != nil, identity != idler, false}
	s.tasks[identity] = s.first
}

func (s *scheduler) schedule() {
	for t := s.first; t != nil; {
		if t.isBlocked() {
			t = t.next
		} else {
			s.current = t
			t = t.takeTurn(s)
		}
	}
}

func (s *scheduler) waitCurrent() *task {
	s.current.waiting = true
	return s.current
}

func (s *scheduler) holdCurrent() *task {
	s.holds++
	s.current.held = true
	return s.current.next
}

func (s *scheduler) resume(identity int) *task {
	t := s.tasks[identity]
	t.held = false
	if t.priority > s.current.priority {
		return t
	}
	return s.current
}

func (s *scheduler) deliver(p *packet) *task {
	t := s.tasks[p.address]
	s.queued++
	p.link, p.address = nil, s.current.identity
	return t.receive(p, s.current)
}

type idleTask struct{ bits, turns int }

func (t *idleTask) process(s *scheduler, _ *packet) *task {
	if t.turns--; t.turns == 0 {
		return s.holdCurrent()
	}
	if t.bits&1 == 0 {
		t.bits >>= 1
		return s.resume(deviceA)
	}
	t.bits = t.bits>>1 ^ 0xD008
	return s.resume(deviceB)
}

type workerTask struct{ handler, letter int }

func (t *workerTask) process(s *scheduler, p *packet) *task {
	if p == nil {
		return s.waitCurrent()
	}
	t.handler = handlerA + handlerB - t.handler
	p.address, p.datum = t.handler, 0
	for i := range p.letters {
		t.letter = t.letter%26 + 1
		p.letters[i] = t.letter
	}
	return s.deliver(p)
}

type handlerTask struct{ work, carriers *packet }

func (t *handlerTask) process(s *scheduler, p *packet) *task {
	if p != nil {
		if p.kind == workPacket {
			t.work = p.appendTo(t.work)
		} else {
			t.carriers = p.appendTo(t.carriers)
		}
	}
	work, carrier := t.work, t.carriers
	switch {
	case work != nil && work.datum == packetSize:
		t.work = work.link
		return s.deliver(work)
	case work == nil || carrier == nil:
		return s.waitCurrent()
	}
	t.carriers = carrier.link
	carrier.datum = work.letters[work.datum]
	work.datum++
	return s.deliver(carrier)
}

type deviceTask struct{ busy *packet }

func (t *deviceTask) process(s *scheduler, p *packet) *task {
	if p != nil {
		t.busy = p
		return s.holdCurrent()
	}
	done := t.busy
	if done == nil {
		return s.waitCurrent()
	}
	t.busy = nil
	return s.deliver(done)
}

func packets(count, address, kind int) (queue *packet) {
	for range count {
		queue = &packet{link: queue, address: address, kind: kind}
	}
	return queue
}

// Richards is ../native/richards.m.
func Richards() int {
	s := new(scheduler)
	s.add(&idleTask{1, idleTurns}, idler, nil)
	s.add(&workerTask{handler: handlerA}, worker, packets(2, worker, workPacket))
	s.add(new(handlerTask), handlerA, packets(3, deviceA, devicePacket))
	s.add(new(handlerTask), handlerB, packets(3, deviceB, devicePacket))
	s.add(new(deviceTask), deviceA, nil)
	s.add(new(deviceTask), deviceB, nil)
	s.schedule()
	return s.queued*1000 + s.holds
}
