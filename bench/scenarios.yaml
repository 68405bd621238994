# A scenario is a list of runs. Its first run is compared with each of the others, or each with its baseline.
# A run's job is the defaults, then the scenario's job, then the run's own fields, then --set.
# A goal names a run and one of its figures, at a rate or else flat out, and may divide it by the best of other runs'.
defaults:
  work: webhooks           # or sdk, match, start
  gateway: hermes          # or graphile, pg-boss; for match, ruler
  warmUp: 30               # seconds, flat out; with 0, the measurement starts with the first request
  seconds: 10              # for each rate
  rates: [0]               # events a second, one after the other; 0 is flat out
  window: 2000             # the sender waits while this many are undelivered, so a rate can be kept up; 0 is no limit
  connections: 128         # of the sender
  concurrency: 64          # calls to the target, for each process
  payloadBytes: 1024
  github: false            # the payloads of $HERMES_CORPUS/github-webhooks instead
  targetMillis: 0          # how long the target takes to answer
  databaseMillis: 0        # how long a round trip to PostgreSQL takes, through a relay that counts as the driver
  duplicatePercent: 0      # requests that repeat an earlier event
  bufferMegabytes: 1024    # shared_buffers
  backlog: 0               # store this many while delivery is suspended, and measure their drain
  openTransaction: false   # someone holds a snapshot from the start
  awaySeconds: 0           # VACUUM ANALYZE the quiet store; then, under load, the target is away this long; measure from then
  # The rest applies to Hermes alone.
  other: false             # the distribution in $OTHER_HERMES instead of the one built here
  heapMegabytes: 614       # the default pod's: 60% of 1 GiB
  sqlite: false
  processes: 1
  routes: 50               # each with two conditions; one matches
  fanOut: 1                # copies of each route
  chain: 1                 # actions of a route
  before: ""               # log or emit: an executor that each event passes on its way
  keys: 0                  # ordering keys; 0 is unordered. The SDK gives them to its events, and the routes have no ordering
  stored: 0                # deliver this many first, then let retention remove them as new ones come
  hanging: 0               # this many wait for a target that never answers
  groups: 0                # flat out, open this many groups; at a rate, each event waits a second in a group of its own
  timeouts: 0              # flat out, start this many delays with cancelOn; at a rate, each event has one of a second
  teamLimit: 0             # share the runtime between two teams, with this limits.eventsPerSecond; 0 is not shared
  flood: 0                 # events a second that the other team sends, from the warm-up on
  # For the SDK.
  agents: 1                # each has one batch under way
  batchSize: 1000          # its default
  listener: ""             # batches or singles: fill a queue instead of Kafka, and measure a listener that empties it

# What `bench/run goals` runs.
main: [distant, far-database, loopback, steps, large-bodies, large-store]

scenarios:
  distant:
    about: The database is 2 ms away and the target 50 ms; 512 senders, 1,000 calls at once and 1% duplicates
    job: {databaseMillis: 2, targetMillis: 50, connections: 512, concurrency: 1000, duplicatePercent: 1,
          window: 4000, rates: [0, 1000], warmUp: 25, seconds: 8}
    runs:
      hermes: {window: 0}  # the peers collapse if their senders never pause
      graphile: {gateway: graphile, warmUp: 10}
      pg-boss: {gateway: pg-boss, warmUp: 10}
      just-started: {rates: [1000], warmUp: 0, seconds: 10}
    goals:
      - {run: hermes, figure: delivered, against: [graphile, pg-boss], atLeast: 2.5,
         about: "Distant, flat out, events a second; the better peer"}
      - {run: hermes, figure: delivered, in: accepted, atLeast: 0.98,
         about: "The same; those accepted, from senders that never pause"}
      - {run: hermes, rate: 1000, figure: answer_median, in: round_trip, atMost: 1.4,
         about: "Distant, at 1,000 a second: median answer, ms; a round trip"}
      - {run: hermes, rate: 1000, figure: answer_p99, against: [graphile, pg-boss], atMost: 0.5,
         about: "Its p99; the better peer"}
      - {run: just-started, rate: 1000, figure: answer_p99, against: hermes, atMost: 5,
         about: "Its p99 in the first 10 s after a start; the warm one"}
      - {run: hermes, figure: peak_memory, atMost: 400,
         about: "Distant, flat out: resident at most, MB"}
  far-database:
    about: The database is 2 ms away; 128 senders
    job: {databaseMillis: 2, warmUp: 25, seconds: 8}
    runs:
      hermes: {}
      graphile: {gateway: graphile, warmUp: 10}
      pg-boss: {gateway: pg-boss, warmUp: 10}
    goals:
      - {run: hermes, figure: delivered, against: [graphile, pg-boss], atLeast: 2.5,
         about: "Database 2 ms away, 128 senders, events a second; the better peer"}
  loopback:
    about: Everything on loopback, beside Graphile Worker and the distribution in $OTHER_HERMES
    job: {warmUp: 25, seconds: 8}
    runs:
      hermes: {}
      other: {other: true}
      graphile: {gateway: graphile, warmUp: 10}
    goals:
      - {run: hermes, figure: delivered, against: other, atLeast: 1,
         about: "On loopback, events a second; version 0.1.0"}
      - {run: hermes, figure: delivered, against: graphile, atLeast: 2,
         about: "The same; Graphile Worker"}
  steps:
    about: How long a distant target waits for the next event of one ordering key, and for the next action of a chain
    job: {databaseMillis: 2, targetMillis: 50, concurrency: 1000, warmUp: 8, seconds: 6}
    runs:
      one-key: {keys: 1, rates: [0], window: 20, connections: 4, warmUp: 25}  # 18 events a second warm a JVM slowly
      chain: {chain: 3, rates: [100]}
    goals:
      - {run: one-key, figure: gap, in: round_trip, atMost: 2,
         about: "Distant, one ordering key: from an answer to the next call, ms; a round trip"}
      - {run: chain, rate: 100, figure: gap, in: round_trip, atMost: 2,
         about: "The same for a step of a chain"}
  large-bodies:
    about: Bodies of 5 MB from 64 senders, to a distant target
    job: {databaseMillis: 2, targetMillis: 50, concurrency: 1000, payloadBytes: 5000000, connections: 64, window: 100,
          warmUp: 2, seconds: 5}
    runs:
      hermes: {}
    goals:
      - {run: hermes, figure: lost, atMost: 0,
         about: "Bodies of 5 MB with the default pod's heap: events lost (an OutOfMemoryError ends the run)"}
  large-store:
    about: A store of ten times shared_buffers, with random ids and retention running
    baseline: plain
    job: {seconds: 10}
    runs:
      plain: {warmUp: 25}
      retention: {bufferMegabytes: 128, stored: 900000, warmUp: 20}  # the oldest came slowly, to a cold JVM
    goals:
      - {run: retention, figure: delivered, against: plain, atLeast: 0.8,
         about: "A store ten times `shared_buffers`, with retention running; the plain rate"}
  latency:
    about: The same at set rates
    job: {rates: [15000, 10000, 7500, 5000, 2500, 1000], warmUp: 25, seconds: 6}
    runs:
      hermes: {}
      graphile: {gateway: graphile, rates: [7500, 5000, 2500, 1000]}
    goals:
      - {run: hermes, rate: 1000, figure: median, against: graphile, atMost: 0.25,
         about: "Send to target at 1,000 a second, median ms; Graphile Worker"}
      - {run: hermes, rate: 1000, figure: p99, against: graphile, atMost: 0.5,
         about: "The same, p99"}
      - {run: hermes, rate: 5000, figure: median, against: graphile, atMost: 0.25,
         about: "Send to target at 5,000 a second, median ms; Graphile Worker"}
      - {run: hermes, rate: 5000, figure: p99, against: graphile, atMost: 0.5,
         about: "The same, p99"}
      - {run: hermes, rate: 10000, figure: idle_memory, atMost: 200,
         about: "Resident when idle, MB"}
      - {run: hermes, rate: 10000, figure: peak_memory, atMost: 400,
         about: "Resident at 10,000 a second, MB"}
  github:
    about: Real GitHub payloads
    job: {github: true, warmUp: 20}
    runs:
      hermes: {}
      graphile: {gateway: graphile}
    goals:
      - {run: hermes, figure: delivered, against: graphile, atLeast: 2,
         about: "GitHub payloads, events a second; Graphile Worker"}
  backlog:
    about: Draining a backlog of a million
    job: {backlog: 1000000}
    runs:
      hermes: {}
      graphile: {gateway: graphile}
    goals:
      - {run: hermes, figure: delivered, against: graphile, atLeast: 2,
         about: "Draining a backlog of a million, a second; Graphile Worker"}
      - {run: hermes, figure: peak_memory, atMost: 400,
         about: "Resident with that backlog, MB"}
  sdk:
    about: The SDK's batches to Kafka
    job: {work: sdk, seconds: 12}
    runs:
      eight-agents: {agents: 8, window: 4000, warmUp: 60}  # three JVMs warm up on two cores
      one-agent: {}
  keyed:
    about: The SDK's batches to Kafka, without keys, with one hot key, with 1,000 keys and with a key for each event
    baseline: unkeyed
    job: {work: sdk, window: 8000, warmUp: 25, seconds: 8}
    runs:
      unkeyed: {}
      hot-key: {keys: 1}
      1000-keys: {keys: 1000}
      distinct-keys: {keys: 2000000000}
    goals:
      - {run: hot-key, figure: delivered, against: unkeyed, atLeast: 0.5,
         about: "One hot key into Kafka, a second; the unkeyed rate"}
      - {run: 1000-keys, figure: delivered, against: unkeyed, atLeast: 0.5,
         about: "1,000 keys into Kafka; the unkeyed rate"}
      - {run: distinct-keys, figure: delivered, against: unkeyed, atLeast: 0.5,
         about: "A key for each event; the unkeyed rate"}
  match:
    about: Parsing a body and finding its route among 1,000
    job: {work: match, routes: 1000, warmUp: 3, seconds: 2}
    runs:
      hermes: {}
      ruler: {gateway: ruler}
    goals:
      - {run: hermes, figure: matched, against: ruler, atLeast: 2,
         about: "Parse and match 1 KB, a second; Event Ruler"}
  match-github:
    about: The same with GitHub payloads
    job: {work: match, routes: 1000, warmUp: 3, seconds: 2, github: true}
    runs:
      hermes: {}
      ruler: {gateway: ruler}
    goals:
      - {run: hermes, figure: matched, against: ruler, atLeast: 2,
         about: "The same with GitHub payloads"}
  features:
    about: 10,000 routes, 1,000 ordering keys, SQLite and, counted per action, a chain of three and 20 matching routes
    job: {warmUp: 20, seconds: 6}
    baseline: plain
    runs:
      plain: {}
      routes: {routes: 10000}
      ordered: {keys: 1000}
      sqlite: {sqlite: true}
      chain: {chain: 3}
      fan-out: {fanOut: 20}
    goals:
      - {run: routes, figure: delivered, against: plain, atLeast: 0.8,
         about: "10,000 routes, a second; the plain rate"}
      - {run: ordered, figure: delivered, against: plain, atLeast: 0.5,
         about: "Ordering over 1,000 keys; the plain rate"}
      - {run: chain, figure: delivered, against: plain, atLeast: 0.5,
         about: "A chain of three, per action; the plain rate"}
      - {run: sqlite, figure: delivered, against: plain, atLeast: 0.5,
         about: "SQLite; the plain rate"}
  wide:
    about: Other sizes, numbers of connections and executors
    baseline: plain
    job: {warmUp: 15, seconds: 5}
    runs:
      plain: {}
      130-bytes: {payloadBytes: 130}
      100-kb: {payloadBytes: 100000, window: 200}
      5-mb: {payloadBytes: 5000000, window: 20, connections: 4}
      1-connection: {connections: 1}
      1000-connections: {connections: 1000}
      log: {before: log}
      emit: {before: emit}
  ageing:
    about: After a transaction has been open for 3 minutes, and with retention running on 5 million events
    baseline: plain
    runs:
      plain: {}
      held: {openTransaction: true, warmUp: 180}
      retention: {stored: 5000000, warmUp: 5, seconds: 20}
    goals:
      - {run: held, figure: delivered, against: plain, atLeast: 0.8,
         about: "A transaction open for 3 minutes; the plain rate"}
      - {run: retention, figure: delivered, against: plain, atLeast: 0.8,
         about: "5 million stored, with retention running; the plain rate"}
  outage:
    about: The backlog of a target that was away for 2 s under load, on statistics that were taken when nothing waited
    baseline: plain
    job: {seconds: 6}
    runs:
      plain: {}
      away: {awaySeconds: 2, window: 50000}
    goals:
      - {run: away, figure: delivered, against: plain, atLeast: 0.5,
         about: "After the target was away for 2 s, on stale statistics; the plain rate"}
  scale-out:
    about: Three processes on one database, with a target that takes 20 ms
    job: {targetMillis: 20, concurrency: 20}
    runs:
      three: {processes: 3, warmUp: 70}  # their compilers share the two cores
      one: {warmUp: 15}
    goals:
      - {run: three, figure: delivered, against: one, atLeast: 2.7,
         about: "Three processes and a target of 20 ms; one process"}
  start:
    about: How long hermes validate takes, and hermes run until it is ready on an empty database
    job: {work: start}
    baseline: plain
    runs:
      plain: {}
      10000-routes: {routes: 10000}
    goals:
      - {run: plain, figure: validate, atMost: 1,
         about: "`hermes validate`, s"}
      - {run: plain, figure: ready, atMost: 2,
         about: "`hermes run` is ready, s"}
  isolation:
    about: A healthy target's latency beside a hanging one with 100,000 waiting
    job: {rates: [1000]}
    runs:
      beside: {hanging: 100000}
      alone: {}
  teams:
    about: One team's latency in a shared runtime while another sends ten times its limit
    job: {rates: [1000], teamLimit: 500}
    runs:
      flooded: {flood: 5000}
      alone: {}
    goals:
      - {run: flooded, figure: p99, rate: 1000, against: alone, atMost: 2,
         about: "A team's p99 while another floods, ms; the same alone"}
  sdk-latency:
    about: One agent's batches to Kafka at set rates
    job: {work: sdk, rates: [20000, 10000, 5000, 2000], seconds: 6}
    runs:
      hermes: {}
  listeners:
    about: The SDK's listeners on a full queue
    job: {work: sdk, warmUp: 10, seconds: 6}
    runs:
      batches: {listener: batches}
      singles: {listener: singles}
  gather:
    about: Intake that opens a million groups, and deadlines of one second beside them
    job: {warmUp: 25, seconds: 6, rates: [0, 1000]}
    runs:
      gathered: {groups: 1000000}
      plain: {}
    goals:
      - {run: gathered, figure: accepted, against: plain, atLeast: 0.7,
         about: "Events a second that each open a group; plain events"}
      - {run: gathered, figure: heap_growth, atMost: 10,
         about: "Heap for a million open groups, MB"}
      - {run: gathered, figure: p99, rate: 1000, atMost: 2000,
         about: "Send to target with atMost: 1s, p99 ms"}
  timeouts:
    about: Intake that starts a million timeouts with cancelOn, and timeouts of one second beside them
    job: {warmUp: 25, seconds: 6, rates: [0, 1000]}
    runs:
      timeouts: {timeouts: 1000000}
      plain: {}
    goals:
      - {run: timeouts, figure: accepted, against: plain, atLeast: 0.7,
         about: "Events a second that each start a timeout; plain events"}
      - {run: timeouts, figure: heap_growth, atMost: 10,
         about: "Heap for a million pending timeouts, MB"}
      - {run: timeouts, figure: p99, rate: 1000, atMost: 2000,
         about: "Send to target with delay: 1s, p99 ms"}
