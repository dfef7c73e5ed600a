<?xml version="1.0" encoding="UTF-8"?>
<!-- A complete count: whatever DC-NORTH holds beyond this list is set to zero. -->
<Inventory ShipNode="DC-NORTH" ApplyDifferences="Y" CompleteInventoryFlag="Y"
           ReasonCode="COUNT" ReasonText="Nightly count">
  <Items>
    <Item InventoryOrganizationCode="SHOP" ItemID="MUG-WHITE" ProductClass="GOOD" UnitOfMeasure="EACH">
      <Supplies>
        <Supply SupplyType="ONHAND" Quantity="1200"/>
        <Supply SupplyType="INTRANSIT" Quantity="480" ETA="2027-03-01" SupplyReference="PO-1042"/>
      </Supplies>
    </Item>
    <Item InventoryOrganizationCode="SHOP" ItemID="TEA-ASSAM" ProductClass="GOOD" UnitOfMeasure="KG">
      <Supplies>
        <Supply Quantity="62.5" ShipByDate="2027-11-30"><Tag LotNumber="A-2611"/></Supply>
        <Supply Quantity="140" ShipByDate="2028-04-30"><Tag LotNumber="A-2704"/></Supply>
      </Supplies>
    </Item>
  </Items>
  <Items>
    <Item InventoryOrganizationCode="SHOP" ItemID="KETTLE-1L" ProductClass="GOOD" UnitOfMeasure="EACH">
      <Supplies><Supply Quantity="85"/></Supplies>
    </Item>
  </Items>
</Inventory>
