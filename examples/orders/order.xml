<?xml version="1.0" encoding="UTF-8"?>
<Order EnterpriseCode="WEB" OrderNo="100234" OrderDate="2026-11-03T09:15:00+01:00" Status="Delivered"
       Currency="EUR" BillToID="C-1007">
  <OrderLines>
    <OrderLine PrimeLineNo="1" OrderedQty="2" ShipNode="DC-NORTH">
      <Item ItemID="SOCK-WOOL-42" UnitOfMeasure="EACH"/>
      <LinePriceInfo UnitPrice="14.50"/>
    </OrderLine>
    <OrderLine PrimeLineNo="2" OrderedQty="1" ShipNode="DC-NORTH">
      <Item ItemID="BOOT-TRAIL-42" UnitOfMeasure="EACH"/>
      <LinePriceInfo UnitPrice="129.00"/>
      <Schedules>
        <Schedule Quantity="1" ExpectedDeliveryDate="2026-11-06"/>
      </Schedules>
    </OrderLine>
  </OrderLines>
  <PaymentMethods>
    <PaymentMethod PaymentNo="1" PaymentType="CREDIT_CARD" MaxChargeLimit="162.90"/>
  </PaymentMethods>
  <OrderHoldTypes>
    <OrderHoldType HoldType="FRAUD_CHECK" Status="1300"/>
  </OrderHoldTypes>
  <HeaderCharges>
    <HeaderCharge ChargeCategory="Shipping" ChargeAmount="4.90"/>
  </HeaderCharges>
  <PersonInfoShipTo AddressLine1="Beispielstraße 1" ZipCode="50667" City="Köln" Country="DE"/>
  <Extn>
    <ExtnLoyaltyList>
      <ExtnLoyalty Programme="TRAIL" Points="162"/>
    </ExtnLoyaltyList>
  </Extn>
</Order>
