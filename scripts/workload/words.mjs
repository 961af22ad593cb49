const list = (text) => text.split(/,\s*/);

/** By the name of their slot in a template. */
export const WORDS = {
  area: list(`billing, checkout, search, login, invoice, catalog, shipping, refund, payroll, onboarding, export, import, audit, ledger,
    calendar, inbox, upload, thumbnail, pricing, coupon, tax, inventory, booking, routing, forecast, telemetry, consent, profile, roster,
    warranty, loyalty, subtitle, playlist, geocoding, settlement, payout, referral, survey, ticket, firmware, sensor, dispatch, quota, tenant,
    archive, digest, moderation, translation, receipt, wishlist, timesheet, contract, licence, backup, alert, report, cart, badge, feed, claim`),
  part: list(`worker, queue, cache, schema, endpoint, parser, scheduler, webhook, migration, dashboard, client, adapter, index, pipeline, form,
    gateway, fixture, serializer, validator, cron job, resolver, store, consumer, template, proxy, widget, crawler, snapshot, policy, stream,
    router, limiter, mailer, loader, table, bucket, modal, formatter, replica, harness`),
  aspect:
    list(`timeouts, retries, ordering, rounding, paging, locking, naming, logging, rollout, encoding, permissions, ownership, cleanup,
    batching, versioning, warmup, limits, defaults, alerts, indexes, time zones, fallbacks, seeding, tracing, expiry, sharding, review, sizing`),
  tool: list(`Postgres, Redis, Kafka, Terraform, Playwright, Vite, Docker, nginx, SQLite, Gradle, Celery, Prisma, Grafana, Helm, pytest, Cargo,
    RabbitMQ, Storybook, Bazel, ClickHouse, Envoy, Airflow, webpack, Django, Rails, Xcode, protobuf, OpenSearch, Ansible, systemd`),
  fails:
    list(`drops the last row, hangs on shutdown, leaks file handles, returns stale totals, sends the same event twice, loses its lock,
    skips empty batches, truncates long names, runs out of memory, rejects valid dates, reorders messages, swallows the real error, starts cold,
    double counts credits, mangles accents, blocks the event loop, ignores the cursor, floods the log, forgets the locale, answers with a 502,
    overwrites newer edits, misses the deadline, rounds half down, deadlocks, fills the disk, stalls silently, logs people out, shifts by an hour`),
  when: list(`after a deploy, under heavy load, on a cold start, at month end, during failover, on Windows runners, behind the office proxy,
    when the clock changes, on a slow disk, in preview builds, after a rebase, with two tabs open, on the first request, during the nightly run,
    when a token expires, on small screens, in the EU region, after a restore, with an empty database, while a backfill runs, on ARM laptops,
    when the flag is off, for trial accounts, in offline mode, after a schema change, on public holidays`),
  act: list(`restart, drain, rebuild, profile, pin, mock, benchmark, document, reindex, throttle, isolate, replay, regenerate, inspect, lint,
    back up, warm, pause, validate, split, trace, reset, version, smoke test, review, flush, compare, load test`),
  team: list(`support, finance, the mobile team, security, the data team, design, legal, the platform team, sales, QA, the release manager,
    the on-call engineer, operations, the product owner`),
  want: list(`short commit messages, one change per pull request, a dry run first, numbers over adjectives, a rollback plan, plain SQL,
    a failing test before the fix, screenshots in reviews, no new dependencies, a day's notice, metric units, explicit types, small functions,
    a changelog entry, real fixtures, a diagram, early returns, a staged rollout`),
  run: list('npm run, pnpm, make, just, task'),
  ext: list('ts, py, go, rs, sql, tsx, rb, kt'),
};
