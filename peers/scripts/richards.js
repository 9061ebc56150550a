// Richards, as in native/richards.m. Fields stand for its properties, since
// that is the fastest form here.
"use strict";

const IDLER = 0, WORKER = 1, HANDLER_A = 2, HANDLER_B = 3, DEVICE_A = 4, DEVICE_B = 5;
const DEVICE_PACKET = 0, WORK_PACKET = 1;
const PACKET_SIZE = 4, IDLE_TURNS = 1000;

class Packet {
  /**
   * @param {Packet?} link
   * @param {number} address
   * @param {number} kind
   */
  constructor(link, address, kind) {
    this.link = link;
    this.address = address;
    this.kind = kind;
    this.datum = 0;
    this.letters = [0, 0, 0, 0];
  }

  /**
   * @param {Packet?} queue
   * @returns {Packet}
   */
  appendTo(queue) {
    this.link = null;
    if (queue === null) return this;
    let last = queue;
    while (last.link !== null) last = last.link;
    last.link = this;
    return queue;
  }
}

class Task {
  /**
   * Tasks are made in rising priority.
   * @param {Scheduler} scheduler
   * @param {number} identity
   * @param {Packet?} inbox
   */
  constructor(scheduler, identity, inbox) {
    this.scheduler = scheduler;
    /** @type {Task?} */
    this.next = scheduler.first;
    this.identity = identity;
    this.priority = identity * 1000;
    this.inbox = inbox;
    this.pending = inbox !== null;
    this.waiting = identity !== IDLER;
    this.held = false;
    scheduler.first = scheduler.tasks[identity] = this;
  }

  /** @returns {boolean} */
  isBlocked() {
    return this.held || (this.waiting && !this.pending);
  }

  /**
   * @param {Packet} packet
   * @param {Task} sender
   * @returns {Task}
   */
  receive(packet, sender) {
    if (this.inbox !== null) {
      this.inbox = packet.appendTo(this.inbox);
      return sender;
    }
    this.inbox = packet;
    this.pending = true;
    return this.priority > sender.priority ? this : sender;
  }

  /** @returns {Task?} */
  takeTurn() {
    let packet = null;
    if (this.waiting) {
      packet = /** @type {Packet} */ (this.inbox);
      this.inbox = packet.link;
      this.pending = this.inbox !== null;
      this.waiting = false;
    }
    return this.process(packet);
  }

  /**
   * @param {Packet?} packet
   * @returns {Task?} the task to run next
   */
  process(packet) {
    throw new Error(`a bare task cannot process ${packet}`);
  }
}

class Scheduler {
  /** @type {Task[]} */
  tasks = [];
  /** @type {Task?} */
  first = null;
  current = this.tasks[0];
  queued = 0;
  holds = 0;

  schedule() {
    let task = this.first;
    while (task !== null) {
      if (task.isBlocked()) {
        task = task.next;
      } else {
        this.current = task;
        task = task.takeTurn();
      }
    }
  }

  /** @returns {Task} */
  waitCurrent() {
    const task = this.current;
    task.waiting = true;
    return task;
  }

  /** @returns {Task?} */
  holdCurrent() {
    const task = this.current;
    this.holds++;
    task.held = true;
    return task.next;
  }

  /**
   * @param {number} identity
   * @returns {Task}
   */
  resume(identity) {
    const task = this.tasks[identity], current = this.current;
    task.held = false;
    return task.priority > current.priority ? task : current;
  }

  /**
   * @param {Packet} packet
   * @returns {Task}
   */
  deliver(packet) {
    const task = this.tasks[packet.address], current = this.current;
    this.queued++;
    packet.link = null;
    packet.address = current.identity;
    return task.receive(packet, current);
  }
}

class IdleTask extends Task {
  bits = 1;
  turns = IDLE_TURNS;

  /** @returns {Task?} */
  process() {
    if (--this.turns === 0) return this.scheduler.holdCurrent();
    const bits = this.bits;
    if ((bits & 1) === 0) {
      this.bits = bits >> 1;
      return this.scheduler.resume(DEVICE_A);
    }
    this.bits = (bits >> 1) ^ 0xd008;
    return this.scheduler.resume(DEVICE_B);
  }
}

class WorkerTask extends Task {
  handler = HANDLER_A;
  letter = 0;

  /**
   * @param {Packet?} packet
   * @returns {Task?}
   */
  process(packet) {
    if (packet === null) return this.scheduler.waitCurrent();
    this.handler = this.handler === HANDLER_A ? HANDLER_B : HANDLER_A;
    packet.address = this.handler;
    packet.datum = 0;
    for (let i = 0; i < PACKET_SIZE; i++) {
      packet.letters[i] = this.letter = (this.letter % 26) + 1;
    }
    return this.scheduler.deliver(packet);
  }
}

class HandlerTask extends Task {
  /** @type {Packet?} */
  work = null;
  /** @type {Packet?} */
  carriers = null;

  /**
   * @param {Packet?} packet
   * @returns {Task?}
   */
  process(packet) {
    if (packet !== null) {
      if (packet.kind === WORK_PACKET) {
        this.work = packet.appendTo(this.work);
      } else {
        this.carriers = packet.appendTo(this.carriers);
      }
    }
    const work = this.work;
    if (work === null) return this.scheduler.waitCurrent();
    const sent = work.datum;
    if (sent === PACKET_SIZE) {
      this.work = work.link;
      return this.scheduler.deliver(work);
    }
    const carrier = this.carriers;
    if (carrier === null) return this.scheduler.waitCurrent();
    this.carriers = carrier.link;
    carrier.datum = work.letters[sent];
    work.datum = sent + 1;
    return this.scheduler.deliver(carrier);
  }
}

class DeviceTask extends Task {
  /** @type {Packet?} */
  busy = null;

  /**
   * @param {Packet?} packet
   * @returns {Task?}
   */
  process(packet) {
    if (packet !== null) {
      this.busy = packet;
      return this.scheduler.holdCurrent();
    }
    const done = this.busy;
    if (done === null) return this.scheduler.waitCurrent();
    this.busy = null;
    return this.scheduler.deliver(done);
  }
}

/**
 * @param {number} count
 * @param {number} address
 * @param {number} kind
 * @returns {Packet?}
 */
function packets(count, address, kind) {
  let queue = null;
  for (let i = 0; i < count; i++) queue = new Packet(queue, address, kind);
  return queue;
}

/* exported richards */
/** @returns {number} 1000 times the packets queued, plus the holds */
function richards() {
  const scheduler = new Scheduler();
  new IdleTask(scheduler, IDLER, null);
  new WorkerTask(scheduler, WORKER, packets(2, WORKER, WORK_PACKET));
  new HandlerTask(scheduler, HANDLER_A, packets(3, DEVICE_A, DEVICE_PACKET));
  new HandlerTask(scheduler, HANDLER_B, packets(3, DEVICE_B, DEVICE_PACKET));
  new DeviceTask(scheduler, DEVICE_A, null);
  new DeviceTask(scheduler, DEVICE_B, null);
  scheduler.schedule();
  return scheduler.queued * 1000 + scheduler.holds;
}
