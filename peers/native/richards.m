// Martin Richards's benchmark: the scheduler of a small operating system, whose
// six tasks pass packets around. This is an ordinary Foundation program. It
// releases nothing, and its properties name no ownership, so it runs with or
// without ARC.
#import <Foundation/Foundation.h>
#include <stdio.h>

enum { Idler, Worker, HandlerA, HandlerB, DeviceA, DeviceB, TaskCount };
enum { DevicePacket, WorkPacket };
enum { PacketSize = 4, IdleTurns = 1000 };

@interface Packet : NSObject {
	Packet *_link;
	long _address, _kind, _datum;
	long _letters[PacketSize];
}
@property (nonatomic) Packet *link;
@property (nonatomic) long address; // the task that it goes to, or came from
@property (nonatomic) long kind;
@property (nonatomic) long datum;
- (long)letterAt:(long)i;
- (void)setLetter:(long)letter at:(long)i;
- (Packet *)appendTo:(Packet *)queue;
@end

@class Scheduler;

@interface Task : NSObject {
	Scheduler *_scheduler;
	Task *_next;
	Packet *_inbox;
	long _identity, _priority;
	BOOL _pending, _waiting, _held;
}
@property (nonatomic) Scheduler *scheduler;
@property (nonatomic) Task *next; // the task of the next lower priority
@property (nonatomic) Packet *inbox;
@property (nonatomic) long identity;
@property (nonatomic) long priority;
@property (nonatomic) BOOL pending; // the inbox has a packet
@property (nonatomic) BOOL waiting;
@property (nonatomic) BOOL held;
- (BOOL)isBlocked;
- (Task *)receive:(Packet *)packet from:(Task *)sender;
- (Task *)takeTurn;
- (Task *)process:(Packet *)packet; // answers the task to run next
@end

@interface Scheduler : NSObject {
	Task *_tasks[TaskCount];
	Task *_first, *_current;
	long _queued, _holds;
}
@property (nonatomic) Task *first;
@property (nonatomic) Task *current;
@property (nonatomic) long queued;
@property (nonatomic) long holds;
- (void)add:(Task *)task identity:(long)identity inbox:(Packet *)inbox;
- (Task *)taskAt:(long)identity;
- (void)schedule;
- (Task *)waitCurrent;
- (Task *)holdCurrent;
- (Task *)resume:(long)identity;
- (Task *)deliver:(Packet *)packet;
@end

@implementation Packet
@synthesize link = _link, address = _address, kind = _kind, datum = _datum;

- (long)letterAt:(long)i { return _letters[i]; }
- (void)setLetter:(long)letter at:(long)i { _letters[i] = letter; }

- (Packet *)appendTo:(Packet *)queue {
	self.link = nil;
	if (!queue) return self;
	Packet *last = queue;
	for (Packet *after = last.link; after; after = last.link) last = after;
	last.link = self;
	return queue;
}
@end

@implementation Task
@synthesize scheduler = _scheduler, next = _next, inbox = _inbox, identity = _identity, priority = _priority;
@synthesize pending = _pending, waiting = _waiting, held = _held;

- (BOOL)isBlocked { return self.held || (self.waiting && !self.pending); }

- (Task *)receive:(Packet *)packet from:(Task *)sender {
	if (self.inbox) {
		self.inbox = [packet appendTo:self.inbox];
		return sender;
	}
	self.inbox = packet;
	self.pending = YES;
	return self.priority > sender.priority ? self : sender;
}

- (Task *)takeTurn {
	Packet *packet = nil;
	if (self.waiting) {
		packet = self.inbox;
		self.inbox = packet.link;
		self.pending = self.inbox != nil;
		self.waiting = NO;
	}
	return [self process:packet];
}

- (Task *)process:(Packet *)packet { return nil; }
@end

@implementation Scheduler
@synthesize first = _first, current = _current, queued = _queued, holds = _holds;

// Tasks are added in rising priority.
- (void)add:(Task *)task identity:(long)identity inbox:(Packet *)inbox {
	task.scheduler = self;
	task.next = self.first;
	task.identity = identity;
	task.priority = identity * 1000;
	task.inbox = inbox;
	task.pending = inbox != nil;
	task.waiting = identity != Idler;
	self.first = task;
	_tasks[identity] = task;
}

- (Task *)taskAt:(long)identity { return _tasks[identity]; }

- (void)schedule {
	Task *task = self.first;
	while (task) {
		if ([task isBlocked]) {
			task = task.next;
		} else {
			self.current = task;
			task = [task takeTurn];
		}
	}
}

- (Task *)waitCurrent {
	Task *task = self.current;
	task.waiting = YES;
	return task;
}

- (Task *)holdCurrent {
	Task *task = self.current;
	self.holds = self.holds + 1;
	task.held = YES;
	return task.next;
}

- (Task *)resume:(long)identity {
	Task *task = [self taskAt:identity], *current = self.current;
	task.held = NO;
	return task.priority > current.priority ? task : current;
}

- (Task *)deliver:(Packet *)packet {
	Task *task = [self taskAt:packet.address], *current = self.current;
	self.queued = self.queued + 1;
	packet.link = nil;
	packet.address = current.identity;
	return [task receive:packet from:current];
}
@end

// The idle task wakes one of the devices, chosen by a shift register.
@interface IdleTask : Task { long _bits, _turns; }
@property (nonatomic) long bits;
@property (nonatomic) long turns;
@end

@implementation IdleTask
@synthesize bits = _bits, turns = _turns;

- (Task *)process:(Packet *)packet {
	self.turns = self.turns - 1;
	if (self.turns == 0) return [self.scheduler holdCurrent];
	long bits = self.bits;
	if ((bits & 1) == 0) {
		self.bits = bits >> 1;
		return [self.scheduler resume:DeviceA];
	}
	self.bits = (bits >> 1) ^ 0xD008;
	return [self.scheduler resume:DeviceB];
}
@end

// The worker fills packets with letters, for each handler in turn.
@interface WorkerTask : Task { long _handler, _letter; }
@property (nonatomic) long handler;
@property (nonatomic) long letter;
@end

@implementation WorkerTask
@synthesize handler = _handler, letter = _letter;

- (Task *)process:(Packet *)packet {
	if (!packet) return [self.scheduler waitCurrent];
	self.handler = self.handler == HandlerA ? HandlerB : HandlerA;
	packet.address = self.handler;
	packet.datum = 0;
	for (long i = 0; i < PacketSize; i++) {
		self.letter = self.letter % 26 + 1;
		[packet setLetter:self.letter at:i];
	}
	return [self.scheduler deliver:packet];
}
@end

// A handler passes the letters of its work packets to its device, one at a time.
@interface HandlerTask : Task { Packet *_work, *_carriers; }
@property (nonatomic) Packet *work;
@property (nonatomic) Packet *carriers;
@end

@implementation HandlerTask
@synthesize work = _work, carriers = _carriers;

- (Task *)process:(Packet *)packet {
	if (packet) {
		if (packet.kind == WorkPacket) {
			self.work = [packet appendTo:self.work];
		} else {
			self.carriers = [packet appendTo:self.carriers];
		}
	}
	Packet *work = self.work;
	if (!work) return [self.scheduler waitCurrent];
	long sent = work.datum;
	if (sent == PacketSize) {
		self.work = work.link;
		return [self.scheduler deliver:work];
	}
	Packet *carrier = self.carriers;
	if (!carrier) return [self.scheduler waitCurrent];
	self.carriers = carrier.link;
	carrier.datum = [work letterAt:sent];
	work.datum = sent + 1;
	return [self.scheduler deliver:carrier];
}
@end

// A device keeps a packet until the idle task wakes it, and then sends it back.
@interface DeviceTask : Task { Packet *_busy; }
@property (nonatomic) Packet *busy;
@end

@implementation DeviceTask
@synthesize busy = _busy;

- (Task *)process:(Packet *)packet {
	if (packet) {
		self.busy = packet;
		return [self.scheduler holdCurrent];
	}
	Packet *done = self.busy;
	if (!done) return [self.scheduler waitCurrent];
	self.busy = nil;
	return [self.scheduler deliver:done];
}
@end

static Packet *packets(long count, long address, long kind) {
	Packet *queue = nil;
	for (long i = 0; i < count; i++) {
		Packet *packet = [[Packet alloc] init];
		packet.link = queue;
		packet.address = address;
		packet.kind = kind;
		queue = packet;
	}
	return queue;
}

// richards runs the system once. It answers 1000 times the packets queued, plus the holds.
long richards(void) {
	Scheduler *scheduler = [[Scheduler alloc] init];
	IdleTask *idler = [[IdleTask alloc] init];
	idler.bits = 1;
	idler.turns = IdleTurns;
	WorkerTask *worker = [[WorkerTask alloc] init];
	worker.handler = HandlerA;
	[scheduler add:idler identity:Idler inbox:nil];
	[scheduler add:worker identity:Worker inbox:packets(2, Worker, WorkPacket)];
	[scheduler add:[[HandlerTask alloc] init] identity:HandlerA inbox:packets(3, DeviceA, DevicePacket)];
	[scheduler add:[[HandlerTask alloc] init] identity:HandlerB inbox:packets(3, DeviceB, DevicePacket)];
	[scheduler add:[[DeviceTask alloc] init] identity:DeviceA inbox:nil];
	[scheduler add:[[DeviceTask alloc] init] identity:DeviceB inbox:nil];
	[scheduler schedule];
	return scheduler.queued * 1000 + scheduler.holds;
}

#ifndef IN_WORKER
int main(void) {
	long result = richards();
	printf("%ld packets queued, %ld holds\n", result / 1000, result % 1000);
	return result == 2322928 ? 0 : 1;
}
#endif
