-- A message for a whole order has the line number ''.
CREATE TABLE gift_message (
  order_no        VARCHAR(100) NOT NULL,
  enterprise_code VARCHAR(100) NOT NULL,
  line_no         VARCHAR(100) NOT NULL,
  message         VARCHAR(1000) NOT NULL,
  PRIMARY KEY (order_no, enterprise_code, line_no)
);

-- Two messages for examples/orders/order.xml.
INSERT INTO gift_message VALUES
  ('100234', 'WEB', '', 'Happy birthday!'),
  ('100234', 'WEB', '2', 'For the long walks');
