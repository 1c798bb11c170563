// What every page shares. There is no server side: the account and the basket live in the browser.

export const query = new URLSearchParams(location.search);

export function find(selector) {
  return document.querySelector(selector);
}

export async function load(name) {
  return (await fetch(`data/${name}.json`)).json();
}

export function euros(amount) {
  return `€${amount.toFixed(2)}`;
}

export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The quantity of each plant, by its id. */
export function basket() {
  return JSON.parse(localStorage.basket ?? '{}');
}

export function saveBasket(quantities) {
  localStorage.basket = JSON.stringify(quantities);
  drawHeader();
}

export function addToBasket(id) {
  saveBasket({ ...basket(), [id]: (basket()[id] ?? 0) + 1 });
}

function drawHeader() {
  find('header').innerHTML = `
    <a class="brand" href="./"><img src="leaf.svg" alt="" width="28" height="28"> Frond</a>
    <nav aria-label="Shop">
      <a href="./">Plants</a>
      <a href="orders.html">Orders</a>
      <a href="basket.html">Basket (${sum(Object.values(basket()))})</a>
      <a href="sign-in.html">${localStorage.customer ? 'Sign out' : 'Account'}</a>
    </nav>`;
}

drawHeader();

// A stand-in for a third party's tracker, so that a policy has something to block.
new Image().src = `http://tracker.localhost:${location.port}/leaf.svg`;
