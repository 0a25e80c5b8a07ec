// The clean rows of the sample: a coffee wholesaler's orders. The shops and products are invented.
// The shop fixes the ZIP, the ZIP fixes the city and state, and the product fixes its category and price.
import { pick, randomBelow, type Random } from '../random';

export const ORDER_HEADER = [
  'Order ID',
  'Ordered',
  'Shop',
  'City',
  'State',
  'ZIP',
  'Product',
  'Category',
  'Price',
  'Quantity',
  'Status',
] as const;

export type OrderColumn = (typeof ORDER_HEADER)[number];

const PLACES = [
  ['Seattle', 'WA', '98101'],
  ['Boston', 'MA', '02108'],
  ['Portland', 'OR', '97205'],
  ['San José', 'CA', '95112'],
  ['Chicago', 'IL', '60607'],
  ['Denver', 'CO', '80202'],
  ['Providence', 'RI', '02903'],
  ['Austin', 'TX', '78701'],
  ['Issaquah', 'WA', '98027'],
  ['Birmingham', 'AL', '35203'],
  ['Sacramento', 'CA', '95814'],
  ['Burlington', 'VT', '05401'],
  ['Minneapolis', 'MN', '55401'],
  ['Española', 'NM', '87532'],
  ['Nashville', 'TN', '37203'],
  ['Houston', 'TX', '77002'],
];

const PRODUCTS = [
  ['House Espresso', 'Coffee', '18.50'],
  ['Oat Milk Case', 'Dairy', '31.20'],
  ['Paper Cups', 'Supplies', '42.00'],
  ['Colombia Huila', 'Coffee', '21.75'],
  ['Earl Grey', 'Tea', '12.40'],
  ['Vanilla Syrup', 'Syrups', '8.95'],
  ['Ethiopia Guji', 'Coffee', '24.90'],
  ['Crème Brûlée Syrup', 'Syrups', '9.60'],
  ['Whole Milk Case', 'Dairy', '22.80'],
  ['Jasmine Green', 'Tea', '14.10'],
  ['Filter Papers', 'Supplies', '6.25'],
  ['Decaf Blend', 'Coffee', '19.30'],
  ['Masala Chai', 'Tea', '15.65'],
  ['Cup Lids', 'Supplies', '27.50'],
];

const STATUSES = ['Delivered', 'Shipped', 'Pending', 'Returned'];
const SHOP_NAMES = (
  'Alder Juniper Harbor Lantern Copper Meadow Summit Willow Granite Compass Orchard Heron ' +
  'Foundry Maple Beacon Thistle Ember Canyon Sparrow Tidewater'
).split(' ');
const SHOP_KINDS = ['Coffee', 'Bakery', 'Kitchen', 'Market', 'Roasters', 'Deli', 'Bistro', 'Pantry'];

/** Enough orders for each shop that its usual address is plain to see. */
const ROWS_PER_SHOP = 40;
const FIRST_DAY = Date.UTC(2025, 0, 6);
const DAYS = 350;
const DAY_MS = 86_400_000;

/** Earlier items come up more often, as real customers and products do. */
function pickPopular<T>(random: Random, items: T[]): T {
  return items[Math.floor(random() ** 1.6 * items.length)];
}

function shopName(index: number): string {
  const round = Math.floor(index / SHOP_NAMES.length);
  const name = `${SHOP_NAMES[index % SHOP_NAMES.length]} ${SHOP_KINDS[(index + round) % SHOP_KINDS.length]}`;
  const branch = Math.floor(round / SHOP_KINDS.length);
  return branch > 0 ? `${name} No. ${branch + 1}` : name;
}

export function cleanOrders(random: Random, rowCount: number): string[][] {
  const shopCount = Math.max(4, Math.ceil(rowCount / ROWS_PER_SHOP));
  const shops = Array.from({ length: shopCount }, (_, index) => [
    shopName(index),
    ...(PLACES[index] ?? pick(random, PLACES)),
  ]);
  const days = Array.from({ length: DAYS }, (_, day) =>
    new Date(FIRST_DAY + day * DAY_MS).toISOString().slice(0, 10),
  );
  return Array.from({ length: rowCount }, (_, row) => [
    String(400_210_000_000 + row * 7 + randomBelow(random, 7)),
    days[Math.floor((row / rowCount) * DAYS)],
    ...pickPopular(random, shops),
    ...pickPopular(random, PRODUCTS),
    String(1 + randomBelow(random, 12) + randomBelow(random, 12)),
    pickPopular(random, STATUSES),
  ]);
}
