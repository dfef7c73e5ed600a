"""Drives the broker with Qpid Proton and stomp.py. Arguments: a case, the port, user, encoded password and group id."""

import queue
import sys
import time
from urllib.parse import unquote_plus

import stomp
from proton import Message, symbol
from proton.utils import BlockingConnection

case, port, user, password, group = sys.argv[1:]
password = unquote_plus(password)
QUEUE = "LoadInventoryMismatch"
FORGED = {"TallyhouseSender": "admin", "JMSXUserID": "admin", "_AMQ_VALIDATED_USER": "admin"}
END = f"<Inventory YantraMessageGroupID='{group}' ApplyDifferences='Y' CompleteInventoryFlag='Y'/>"
LATIN_1 = "<?xml version='1.0' encoding='ISO-8859-1'?>"
IN_AN_HOUR = int(time.time() * 1000) + 3_600_000


def items(name, padding=0):
    return (f"<Items YantraMessageGroupID='{group}' ShipNode='{group}'>{' ' * padding}"
            f"<Item InventoryOrganizationCode='ACME' ItemID='É-{name}'>"
            "<Supplies><Supply Quantity='1'/></Supplies></Item></Items>")


def amqp():
    return BlockingConnection(f"amqp://127.0.0.1:{port}", user=user, password=password,
                              allowed_mechs="PLAIN", timeout=60)


def amqp_bodies():
    broker = amqp()
    sender = broker.create_sender(QUEUE)
    late = dict(priority=0, ttl=0.001, annotations={symbol("x-opt-delivery-time"): IN_AN_HOUR})
    for message in [
        Message(body=items("text 日本"), properties={**FORGED, "TallyhouseArrivedAt": 1}, user_id=b"admin", **late),
        Message(body=items("binary").encode()),
        Message(body=(LATIN_1 + items("data")).encode("latin-1"), inferred=True),
        Message(body=items("charset").encode("latin-1"), inferred=True, content_type="text/xml; charset=iso-8859-1"),
        Message(body=items("large text", 15 << 20), properties=FORGED, **late),
        Message(body=items("large data", 300_000).encode(), inferred=True),
        Message(body=END, properties={"MessageType": "EOF"}, priority=9),
    ]:
        sender.send(message)
    broker.close()


def amqp_refusals():
    broker = amqp()
    sender = broker.create_sender(QUEUE)
    for text in [items("huge", 17 << 20), items("next")]:
        print(sender.send(Message(body=text), error_states=[]).remote.condition.description)
    for attempt in [lambda: broker.create_sender("LoadInventoryFiles"), lambda: broker.create_receiver(QUEUE)]:
        try:
            attempt()
        except Exception as refusal:
            print(refusal)
    broker.close()


class Stomp(stomp.ConnectionListener):
    def __init__(self, version=stomp.Connection12, **options):
        self.answers = queue.Queue()
        self.broker = version([("127.0.0.1", int(port))], **options)
        self.broker.set_listener("answers", self)
        self.broker.connect(user, password, wait=True)

    def on_receipt(self, frame):
        self.answers.put("accepted")

    def on_error(self, frame):
        self.answers.put(frame.headers["message"] + frame.body)

    def send(self, destination, body, **headers):
        self.broker.send(destination, body, headers=headers, receipt="1")
        return self.answers.get(timeout=60)


def stomp_bodies():
    counted, uncounted = Stomp(), Stomp(stomp.Connection10, auto_content_length=False)
    late = dict(priority="0", expires="1", AMQ_SCHEDULED_TIME=str(IN_AN_HOUR))
    prefixed = "/queue/" + QUEUE
    counted.broker.begin("t")
    print({
        counted.send(prefixed, items("text 日本"), **FORGED, **late, transaction="t"),
        counted.send(QUEUE, items("binary").encode("utf-16")),
        uncounted.send(QUEUE, (LATIN_1 + items("data")).encode("latin-1")),
        counted.send(QUEUE, items("charset").encode("latin-1"), **{"content-type": "text/xml;charset=iso-8859-1"}),
        uncounted.send(prefixed, LATIN_1 + items("large text", 15 << 20), **FORGED, **late),
        counted.send(prefixed, items("large data", 300_000)),
    })
    counted.broker.commit("t")
    print(counted.send(prefixed, END, MessageType="EOF", priority="9"))


def stomp_refusals():
    for counted in [True, False]:
        client = Stomp(auto_content_length=counted)
        try:
            print(client.send(QUEUE, items("huge", (16 << 20) + 70_000)))
        except OSError:  # The broker has hung up before all was written.
            print(client.answers.get(timeout=60))
    print(Stomp().send("/queue/LoadInventoryFiles", items("elsewhere")))
    reader = Stomp()
    reader.broker.subscribe("/queue/" + QUEUE, "1", receipt="1")
    print(reader.answers.get(timeout=60))


def logins():
    for connect in [amqp, Stomp]:
        try:
            connect()
            print("accepted")
        except Exception as refusal:
            print("refused", type(refusal).__name__)


globals()[case]()
