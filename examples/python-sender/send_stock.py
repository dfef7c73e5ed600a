"""Sends a complete count of a ship node to Tallyhouse over AMQP 1.0 or STOMP, and prints its group id.

Arguments: amqp://host:port or stomp://host:port, the ship node, the organization, and a file with an
item and its quantity on each line. The login is in TALLYHOUSE_USER and TALLYHOUSE_PASSWORD. For TLS,
TALLYHOUSE_CERTIFICATE names the certificate to trust. It needs python-qpid-proton or stomp.py.
"""

import os
import queue
import sys
import uuid
from datetime import datetime, timezone
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, SubElement, tostring

QUEUE = "LoadInventoryMismatch"
ITEMS_PER_MESSAGE = 100
USER, PASSWORD = os.environ["TALLYHOUSE_USER"], os.environ["TALLYHOUSE_PASSWORD"]
CERTIFICATE = os.environ.get("TALLYHOUSE_CERTIFICATE")


def messages(group_id, ship_node, organization, rows):
    header = dict(YantraMessageGroupID=group_id, ShipNode=ship_node, ApplyDifferences="Y",
                  CompleteInventoryFlag="Y", SnapshotTime=datetime.now(timezone.utc).isoformat())
    starts = range(0, len(rows), ITEMS_PER_MESSAGE)
    for number, start in enumerate(starts, 1):
        items = Element("Items", header, MessageSequence=str(number))
        for item_id, quantity in rows[start:start + ITEMS_PER_MESSAGE]:
            item = SubElement(items, "Item", InventoryOrganizationCode=organization, ItemID=item_id)
            SubElement(SubElement(item, "Supplies"), "Supply", Quantity=quantity)
        yield tostring(items, encoding="unicode")
    # With numbers and a count, a repeat is harmless and a lost message is noticed.
    yield tostring(Element("EOF", header, MessageCount=str(len(starts))), encoding="unicode")


def send_by_amqp(host, port, texts):
    from proton import Message, SSLDomain
    from proton.utils import BlockingConnection

    tls = None
    if CERTIFICATE:
        tls = SSLDomain(SSLDomain.MODE_CLIENT)
        tls.set_trusted_ca_db(CERTIFICATE)
        tls.set_peer_authentication(SSLDomain.VERIFY_PEER_NAME)
    broker = BlockingConnection(f"{'amqps' if tls else 'amqp'}://{host}:{port}", user=USER, password=PASSWORD,
                                allowed_mechs="PLAIN", ssl_domain=tls, timeout=60)
    sender = broker.create_sender(QUEUE)
    for text in texts:
        sender.send(Message(body=text, durable=True))  # Returns once the broker has stored it.
    broker.close()


def send_by_stomp(host, port, texts, may_retry=True):
    import stomp

    refusals = queue.Queue()
    listener = stomp.ConnectionListener()
    listener.on_receipt = lambda frame: refusals.put(None)
    listener.on_error = lambda frame: refusals.put(frame.headers["message"])
    broker = stomp.Connection12([(host, port)])
    if CERTIFICATE:
        broker.set_ssl([(host, port)], ca_certs=CERTIFICATE)
    broker.set_listener("answers", listener)
    try:
        broker.connect(USER, PASSWORD, wait=True)
    except stomp.exception.ConnectFailedException:
        # Over TLS, stomp.py's first frame now and then fails to reach the broker, which then hangs up.
        if not refusals.empty() or not may_retry:
            raise
        return send_by_stomp(host, port, texts, may_retry=False)
    for number, text in enumerate(texts):
        broker.send("/queue/" + QUEUE, text, persistent="true", receipt=str(number))
        if refusal := refusals.get(timeout=60):
            sys.exit(refusal)
    broker.disconnect()


if __name__ == "__main__":
    address, ship_node, organization, file = sys.argv[1:]
    with open(file, encoding="utf-8") as lines:
        rows = [line.split() for line in lines if line.strip()]
    url, group_id = urlsplit(address), str(uuid.uuid4())
    send = {"amqp": send_by_amqp, "stomp": send_by_stomp}[url.scheme]
    send(url.hostname, url.port, messages(group_id, ship_node, organization, rows))
    print(group_id)
