-- Order Search: a row for each order, which stays when the order is archived. Its id and
-- changed_at are stamps of change_clock.
CREATE TABLE order_header (
  id              BIGINT NOT NULL,
  enterprise_code VARCHAR(100) ${bytewise} NOT NULL,
  order_no        VARCHAR(100) ${bytewise} NOT NULL,
  customer_no     VARCHAR(100) ${bytewise} NOT NULL,
  status          VARCHAR(100) NOT NULL,
  status_key      VARCHAR(200) ${bytewise} NOT NULL,
  order_date      BIGINT NOT NULL,
  order_version   BIGINT NOT NULL,
  changed_at      BIGINT NOT NULL,
  archived        SMALLINT NOT NULL,
  open_holds      INTEGER NOT NULL,
  last_position   INTEGER NOT NULL,
  total_bytes     BIGINT NOT NULL,
  external_system VARCHAR(200),
  rollout_version BIGINT,
  CONSTRAINT order_header_pk PRIMARY KEY (id)
);
CREATE UNIQUE INDEX order_header_number ON order_header (order_no, enterprise_code);
CREATE INDEX order_header_date ON order_header (order_date DESC, id DESC);
CREATE INDEX order_header_customer ON order_header (customer_no, order_date DESC, id DESC);
CREATE INDEX order_header_status ON order_header (status_key, order_date DESC, id DESC);
CREATE INDEX order_header_changed ON order_header (archived, changed_at, id);

-- A live order's XML: a row for each line, payment and audit, and one for all the rest.
CREATE TABLE order_record (
  order_id   BIGINT NOT NULL,
  kind       VARCHAR(1) ${bytewise} NOT NULL,
  record_key VARCHAR(210) ${bytewise} NOT NULL,
  sort_order INTEGER NOT NULL,
  changed_at BIGINT NOT NULL,
  body       ${blob} NOT NULL
);
CREATE UNIQUE INDEX order_record_key ON order_record (order_id, kind, record_key);

-- The Archive Service. An attempt is confirmed once it has its last batch, that with the manifest.
CREATE TABLE archive_batch (
  order_no        VARCHAR(100) ${bytewise} NOT NULL,
  enterprise_code VARCHAR(100) ${bytewise} NOT NULL,
  order_id        BIGINT NOT NULL,
  order_version   BIGINT NOT NULL,
  attempt         BIGINT NOT NULL,
  part_name       VARCHAR(40) ${bytewise} NOT NULL,
  first_record    INTEGER NOT NULL,
  last_record     INTEGER NOT NULL,
  plain_bytes     INTEGER NOT NULL,
  checksum        BIGINT NOT NULL,
  manifest        VARCHAR(4000),
  body            ${blob} NOT NULL
);
CREATE UNIQUE INDEX archive_batch_key
  ON archive_batch (order_no, enterprise_code, attempt, part_name, first_record);

-- One row, by which the batches that other servers send take turns.
CREATE TABLE archive_turn (taken SMALLINT NOT NULL);
INSERT INTO archive_turn (taken) VALUES (0);

-- What is left to do for an order once it has been archived or restored.
CREATE TABLE archive_follow_up (
  order_id        BIGINT NOT NULL,
  order_version   BIGINT NOT NULL,
  task            VARCHAR(20) ${bytewise} NOT NULL,
  enterprise_code VARCHAR(100) NOT NULL,
  order_no        VARCHAR(100) NOT NULL,
  due_at          BIGINT NOT NULL,
  rollout_version BIGINT
);
CREATE UNIQUE INDEX archive_follow_up_key ON archive_follow_up (order_id, order_version, task);
CREATE INDEX archive_follow_up_due ON archive_follow_up (due_at, order_id, task);
